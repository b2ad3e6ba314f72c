//! Reading text files and replacing files whole.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::limits;
use crate::words::printable;

/// A file that could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", printable(path.display()))]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: io::Error,
}

impl FileError {
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self { verb: "read", path: path.to_owned(), cause }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the system reported.
    pub fn kind(&self) -> io::ErrorKind {
        self.cause.kind()
    }
}

pub(crate) fn read_text(path: &Path) -> Result<String, FileError> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limits::TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limits::TEXT_BYTES {
            let limit = format!("it is larger than the limit of {} bytes", limits::TEXT_BYTES);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, limit));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    read().map_err(FileError::reading(path))
}

/// Writes beside `path` and renames, so that a reader finds the old file or the new, never a part.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        // Renaming onto a link or a device would replace the link or the device itself.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&target, bytes);
        }
        let folder = target.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| FileError { verb: "write", path: path.to_owned(), cause })
}
