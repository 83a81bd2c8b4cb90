//! Lienzo's interface: shell, cards, pages and gallery.
