//! Tools about the world outside the person's books.

pub(super) mod economy;
pub(super) mod products;
