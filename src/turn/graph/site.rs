//! The address of a state in the graph.

/// Where a state lies in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub(crate) family: usize,
    pub(crate) decision: usize,
    pub(crate) cell: usize,
}

/// A [`Site`] in half the memory, for long lists. It sorts as the site does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PackedSite([u32; 3]);

impl Site {
    /// Whether the two differ in nothing but their cups.
    #[inline]
    pub(crate) fn is_in_the_page_of(self, other: Self) -> bool {
        (self.family, self.decision) == (other.family, other.decision)
    }

    #[inline]
    pub(crate) fn packed(self) -> PackedSite {
        PackedSite([self.family, self.decision, self.cell].map(|part| part as u32))
    }
}

impl PackedSite {
    #[inline]
    pub(crate) fn unpacked(self) -> Site {
        let [family, decision, cell] = self.0.map(|part| part as usize);
        Site {
            family,
            decision,
            cell,
        }
    }
}
