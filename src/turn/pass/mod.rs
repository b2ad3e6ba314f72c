//! What the two passes over a graph share, and the forward one. The backward pass is the solver's.

pub(crate) mod forward;
pub(crate) mod layout;
pub(crate) mod policy;
pub(crate) mod rows;
pub(crate) mod vector;
