//! A list that is written in place.

/// A list whose next items are written in place before it is known whether they will be kept.
#[derive(Clone, Default)]
pub(super) struct Stack<T> {
    items: Vec<T>,
    pub(super) kept: usize,
}

impl<T: Clone + Default> Stack<T> {
    /// Room for so many more items. The room holds whatever was there before.
    #[inline(always)]
    pub(super) fn room(&mut self, count: usize) -> &mut [T] {
        let end = self.kept + count;
        if self.items.len() < end {
            self.grow_to(end);
        }
        &mut self.items[self.kept..end]
    }

    /// Lengthens the list. A pass has thousands of stacks, so they grow by a half and not by doubling.
    #[cold]
    #[inline(never)]
    fn grow_to(&mut self, length: usize) {
        let length = length + length / 2;
        self.items.reserve_exact(length - self.items.len());
        self.items.resize(length, T::default());
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[T] {
        &self.items
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<T>() * self.items.capacity()
    }
}
