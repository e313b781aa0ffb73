//! Rebuilds the game when a built-in level is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
