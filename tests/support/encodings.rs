//! The ways in which editors store text.

pub const ENCODINGS: [fn(&str) -> Vec<u8>; 4] = [utf_8, utf_8_with_bom, utf_16_le, utf_16_be];

fn utf_8(text: &str) -> Vec<u8> {
    text.into()
}

fn utf_8_with_bom(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").into()
}

pub fn utf_16_le(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf_16_be(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
}
