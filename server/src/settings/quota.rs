//! A limit that the operator can turn off.

use std::{num::NonZeroU32, str::FromStr};

/// A setting that is a number above zero, or `off`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Quota(pub(crate) Option<NonZeroU32>);

impl FromStr for Quota {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "off" {
            return Ok(Self(None));
        }
        text.parse().map(|most| Self(Some(most))).map_err(|_| "use a number above zero, or `off`")
    }
}
