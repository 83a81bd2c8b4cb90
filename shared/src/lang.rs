//! The two languages, and the macro that message catalogs are written with.

crate::keyed_enum! {
    /// A language of the interface. Spanish is Mexican Spanish.
    #[derive(Default)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    pub enum Lang {
        #[default]
        Es = "es",
        En = "en",
    }
}

impl Lang {
    /// The first language that we speak in an `Accept-Language` header, which browsers send best first.
    pub fn from_accept_language(header: &str) -> Option<Self> {
        header
            .split(',')
            .find_map(|tag| tag.trim().split(['-', ';']).next()?.to_ascii_lowercase().parse().ok())
    }

    /// The value of an HTML `lang` attribute.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::Es => "es-MX",
            Self::En => "en",
        }
    }

    /// "a, b and c".
    pub fn list(self, items: &[String]) -> String {
        match items {
            [] => String::new(),
            [only] => only.clone(),
            [rest @ .., last] => format!("{} {} {last}", rest.join(", "), and(self)),
        }
    }
}

/// Declares a message catalog: one function for each message, with its Spanish and English side by side.
/// A message that lacks a language, or that forgets an argument in one, does not compile.
///
/// ```
/// use lienzo_shared::{Lang, messages};
///
/// messages! {
///     undo: "Deshacer", "Undo";
///     greeting(name): "Hola, {name}", "Hello, {name}";
/// }
/// assert_eq!(undo(Lang::En), "Undo");
/// assert_eq!(greeting(Lang::Es, "Ana"), "Hola, Ana");
/// ```
#[macro_export]
macro_rules! messages {
    ($($(#[$meta:meta])* $vis:vis $name:ident $(($($arg:ident),+))? : $es:literal, $en:literal;)*) => {
        $($crate::messages!(@one $(#[$meta])* $vis $name $(($($arg),+))? : $es, $en);)*
    };
    (@one $(#[$meta:meta])* $vis:vis $name:ident : $es:literal, $en:literal) => {
        $(#[$meta])*
        $vis const fn $name(lang: $crate::Lang) -> &'static str {
            match lang {
                $crate::Lang::Es => $es,
                $crate::Lang::En => $en,
            }
        }
    };
    (@one $(#[$meta:meta])* $vis:vis $name:ident ($($arg:ident),+) : $es:literal, $en:literal) => {
        $(#[$meta])*
        $vis fn $name(lang: $crate::Lang, $($arg: impl std::fmt::Display),+) -> String {
            match lang {
                $crate::Lang::Es => format!($es, $($arg = $arg),+),
                $crate::Lang::En => format!($en, $($arg = $arg),+),
            }
        }
    };
}

/// Gives an enum a method that returns each variant's words in either language.
#[macro_export]
macro_rules! labels {
    ($vis:vis $name:ident :: $method:ident { $($variant:ident : $es:literal, $en:literal;)+ }) => {
        impl $name {
            /// The words that a person reads.
            $vis const fn $method(self, lang: $crate::Lang) -> &'static str {
                match (self, lang) {
                    $((Self::$variant, $crate::Lang::Es) => $es, (Self::$variant, $crate::Lang::En) => $en,)+
                }
            }
        }
    };
}

messages! {
    and: "y", "and";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_first_language_that_we_speak() {
        assert_eq!(Lang::from_accept_language("fr-FR, EN-gb;q=0.8, es;q=0.5"), Some(Lang::En));
        assert_eq!(Lang::from_accept_language("es-419"), Some(Lang::Es));
        assert_eq!(Lang::from_accept_language("de, *"), None);
    }
}
