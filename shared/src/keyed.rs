/// Declares an enum whose variants each have one stable name, used in JSON, the database and the command
/// line alike. It gets `ALL`, `key`, `Display` and a `FromStr` whose error lists the valid names.
#[macro_export]
macro_rules! keyed_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($(#[$vmeta:meta])* $variant:ident = $key:literal),+ $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        $(#[$meta])*
        $vis enum $name { $($(#[$vmeta])* #[serde(rename = $key)] $variant),+ }

        impl $name {
            /// Every variant, in the order declared.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The variant's stable name.
            pub const fn key(self) -> &'static str {
                match self { $(Self::$variant => $key),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.key())
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(key: &str) -> Result<Self, String> {
                Self::ALL
                    .iter()
                    .copied()
                    .find(|variant| variant.key() == key)
                    .ok_or_else(|| format!("{key:?} is not one of: {}", [$($key),+].join(", ")))
            }
        }
    };
}
