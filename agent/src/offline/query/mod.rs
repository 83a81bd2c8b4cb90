//! Combines a question's spans into a query. Every span must be accounted for: one that is left over could change
//! the answer, so there is then no query.

mod accounting;
mod ask;
mod beyond;
mod filters;
mod form;
mod mentions;
mod periods;
mod reading;
mod resolve;
mod resolver;
mod scope;
mod sides;
mod tokens;

pub use ask::Ask;
pub use resolver::Resolver;
