//! Opening a PDF, and following its pages' drawing for the letters alone.

use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, RenderContent, SoftMask,
    font::{Glyph, GlyphRun},
    hayro_cmap::BfString,
    hayro_syntax::{DecryptionError, LoadPdfError, Pdf},
    interpret_page,
    kurbo::{Affine, BezPath, Rect},
};
use lienzo_shared::limits;

use super::{
    bounds,
    text::{Collector, Letter, Line},
};
use crate::{Cause, Excess, Refusal};

/// PDF uses no more of a password, and each byte more makes trying it slower.
const PASSWORD_BYTES: usize = 127;
/// A glyph's own space has this many units to the font's size.
const GLYPH_UNITS: f64 = 1_000.0;

pub fn lines(bytes: Vec<u8>, password: Option<&str>) -> Result<Vec<Line>, Refusal> {
    bounds::check_before_loading(&bytes)?;
    let pdf = open(bytes, password)?;
    bounds::check(&pdf)?;
    let (cache, mut letters) = (InterpreterCache::new(), Letters::default());
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let anywhere = Rect::new(-1e6, -1e6, 1e6, 1e6);
    for (number, page) in (1..).zip(pdf.pages().iter()) {
        let mut context = Context::new(Affine::IDENTITY, anywhere, &cache, pdf.xref(), settings.clone());
        interpret_page(page, &mut context, &mut letters);
        if letters.count > limits::PDF_CHARS {
            return Err(Excess::Expansion.into());
        }
        letters.collector.end_page(number);
    }
    Ok(letters.collector.lines)
}

/// A password that is given is for the files that need one. The others open without it.
fn open(bytes: Vec<u8>, password: Option<&str>) -> Result<Pdf, Cause> {
    let bytes = std::sync::Arc::new(bytes);
    let is_locked =
        |error: &LoadPdfError| *error == LoadPdfError::Decryption(DecryptionError::PasswordProtected);
    match (Pdf::new(bytes.clone()), password) {
        (Err(error), Some(password)) if is_locked(&error) => {
            let password = &password[..password.floor_char_boundary(PASSWORD_BYTES)];
            Pdf::new_with_password(bytes, password)
                .map_err(|error| if is_locked(&error) { Cause::WrongPassword } else { Cause::Damaged })
        }
        (opened, _) => {
            opened.map_err(|error| if is_locked(&error) { Cause::PasswordNeeded } else { Cause::Damaged })
        }
    }
}

#[derive(Default)]
struct Letters {
    collector: Collector,
    count: usize,
}

impl Device<'_> for Letters {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let text = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.to_string(),
                Some(BfString::String(letters)) => letters,
                None => " ".to_owned(),
            };
            self.count += text.len().max(1);
            if self.count > limits::PDF_CHARS {
                return;
            }
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let [a, b, c, d, x, y] = (props.transform * glyph.transform()).as_coeffs();
            // Measured along the text's own direction, so that a page turned on its side reads the same.
            let (cos, sin) = (a / a.hypot(b), b / a.hypot(b));
            // Keeps a note up the margin, or a watermark, off the lines of the page.
            let aside = if cos < 0.99 { 10_000.0 } else { 0.0 };
            let (left, top, size) = (x * cos + y * sin, x * sin - y * cos + aside, c.hypot(d) * GLYPH_UNITS);
            let right = left + advance.map_or(GLYPH_UNITS / 2.0, f64::from) * a.hypot(b);
            self.collector.add(&Letter { text: &text, left, right, top, size });
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
