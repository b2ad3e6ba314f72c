//! The lists of numbers that a file is made of, read where they lie.

use crate::Error;

#[derive(Clone, Copy)]
pub(crate) struct Numbers<'a> {
    /// From its first number to the end of the file, so that any number can be read as four bytes and then masked.
    bytes: &'a [u8],
    width: u8,
    mask: u32,
    count: u32,
}

impl<'a> Numbers<'a> {
    /// Takes a list from the start of `rest`.
    pub(crate) fn take(rest: &mut &'a [u8]) -> Result<Self, Error> {
        let (&[a, b, c, d, width], bytes) = rest.split_first_chunk().ok_or(Error::Damaged)?;
        if !(1..=4).contains(&width) {
            return Err(Error::Damaged);
        }
        let count = u32::from_le_bytes([a, b, c, d]);
        let length = (count as usize)
            .checked_mul(width.into())
            .ok_or(Error::Damaged)?;
        *rest = bytes.get(length..).ok_or(Error::Damaged)?;
        Ok(Self {
            bytes,
            width,
            mask: u32::MAX >> (32 - 8 * width),
            count,
        })
    }

    pub(crate) fn len(&self) -> u32 {
        self.count
    }

    #[inline(always)]
    pub(crate) fn get(&self, place: u32) -> Result<u32, Error> {
        let start = (place as usize).wrapping_mul(self.width.into());
        match self.bytes.get(start..start.wrapping_add(4)) {
            Some(&[a, b, c, d]) => Ok(u32::from_le_bytes([a, b, c, d]) & self.mask),
            _ => Err(Error::Damaged),
        }
    }

    /// As [`Numbers::get`], but quicker if `IS_KNOWN` says that the width is `WIDTH`.
    #[inline(always)]
    pub(crate) fn get_if<const IS_KNOWN: bool, const WIDTH: usize>(
        &self,
        place: u32,
    ) -> Result<u32, Error> {
        if !IS_KNOWN {
            return self.get(place);
        }
        let bytes = self
            .bytes
            .as_chunks::<WIDTH>()
            .0
            .get(place as usize)
            .ok_or(Error::Damaged)?;
        let mut word = [0; 4];
        word[..WIDTH].copy_from_slice(bytes);
        Ok(u32::from_le_bytes(word))
    }

    pub(crate) fn width(&self) -> u8 {
        self.width
    }

    /// For a list whose numbers are a byte each.
    pub(crate) fn as_bytes(&self) -> Result<&'a [u8], Error> {
        self.bytes
            .get(..self.count as usize)
            .filter(|_| self.width == 1)
            .ok_or(Error::Damaged)
    }

    pub(crate) fn as_text(&self) -> Result<&'a str, Error> {
        core::str::from_utf8(self.as_bytes()?).map_err(|_| Error::Damaged)
    }
}
