//! The one way in which Keyheist writes a file.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// A longer chain of symbolic links is taken for a circle, as Linux takes it.
const MOST_LINKS: usize = 40;

/// Makes or replaces a file in one step, so that a full disk or a kill leaves the old one whole.
/// A symbolic link stays, and its [`destination`] is written.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = destination(path)?;
    // A rename would replace a read-only file without a word.
    if path.metadata().is_ok_and(|file| file.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// The file that a path leads to through any symbolic links. It need not exist yet, but it must
/// not be a folder, a pipe or a device, which a rename would destroy.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}
