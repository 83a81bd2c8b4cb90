//! The macros that the card catalog is written with.

/// Declares `CardType`. Each card has its name in a plan, its width, the shapes that it draws in the order that
/// it prefers them, and what it is for, as a model reads it.
macro_rules! cards {
    ($($card:ident = $key:literal, $size:ident, [$($shape:ident),*], $description:literal;)+) => {
        crate::keyed_enum! {
            /// Every card that a plan may name.
            pub enum CardType { $(#[doc = $description] $card = $key),+ }
        }

        impl CardType {
            /// Its width unless the plan or the person chooses another.
            pub const fn size(self) -> Size {
                match self { $(Self::$card => Size::$size),+ }
            }

            /// The shapes that it can draw, best first. A card with none draws words, or needs no source.
            pub const fn accepts(self) -> &'static [Shape] {
                match self { $(Self::$card => &[$(Shape::$shape),*]),+ }
            }

            pub const fn description(self) -> &'static str {
                match self { $(Self::$card => $description),+ }
            }
        }
    };
}

/// Declares `Shape`, and `Body` with a variant for each shape. Each shape has its props and its name.
macro_rules! shapes {
    ($($shape:ident($props:ty) = $key:literal,)+) => {
        crate::keyed_enum! {
            /// A form of result. A tool gives shapes and a card accepts them, so neither names the other.
            pub enum Shape { $($shape = $key),+ }
        }

        /// The data inside a card.
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub enum Body {
            $($shape($props),)+
            /// A sentence from the plan, or a source's verdict.
            Insight(Insight),
            /// The switch between contexts.
            Contexts(Contexts),
            /// Any card, when it has nothing to show.
            Empty(Empty),
        }

        impl Body {
            /// `None` for what no tool gives.
            pub const fn shape(&self) -> Option<Shape> {
                match self {
                    $(Self::$shape(_) => Some(Shape::$shape),)+
                    Self::Insight(_) | Self::Contexts(_) | Self::Empty(_) => None,
                }
            }

            /// `None` for a card that only makes sense under a pointer.
            pub fn as_text(&self, lang: crate::Lang) -> Option<Plain> {
                Some(match self {
                    $(Self::$shape(props) => props.as_text(lang),)+
                    Self::Insight(insight) => insight.as_text(lang),
                    Self::Empty(empty) => Plain::default().saying([empty.message.clone()]),
                    Self::Contexts(_) => return None,
                })
            }
        }
    };
}

pub(super) use cards;
pub(super) use shapes;
