//! A finance app that answers with a screen made for the question.
