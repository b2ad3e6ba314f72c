//! What the two passes over a graph share, and the forward pass. The backward pass is in `solver/sweep`.

pub(crate) mod forward;
pub(crate) mod layout;
pub(crate) mod policy;
pub(crate) mod rows;
pub(crate) mod slabs;
mod stack;
pub(crate) mod vector;
