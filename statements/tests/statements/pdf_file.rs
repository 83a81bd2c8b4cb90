//! Makes a PDF that looks like the given text.

use lopdf::{
    Dictionary, Document, Object, Stream, StringFormat,
    content::{Content, Operation},
};

pub fn dictionary<const N: usize>(entries: [(&str, Object); N]) -> Dictionary {
    Dictionary::from_iter(entries)
}

/// In a fixed-width font, so that what is aligned in the text is aligned on the page. A line of `---`
/// starts a new page.
pub fn document(text: &str) -> Document {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let font = dictionary([
        ("Type", "Font".into()),
        ("Subtype", "Type1".into()),
        ("BaseFont", "Courier".into()),
        ("Encoding", "WinAnsiEncoding".into()),
    ]);
    let fonts = dictionary([("F1", document.add_object(font).into())]);
    let mut pages = Vec::<Object>::new();
    for page in text.split("\n---\n") {
        let mut operations = vec![
            Operation::new("BT", vec![]),
            Operation::new("Tf", vec!["F1".into(), 8.into()]),
            Operation::new("TL", vec![11.into()]),
            Operation::new("Td", vec![20.into(), 780.into()]),
        ];
        let latin =
            |line: &str| Object::String(line.chars().map(|c| c as u8).collect(), StringFormat::Hexadecimal);
        operations.extend(page.lines().map(|line| Operation::new("'", vec![latin(line)])));
        operations.push(Operation::new("ET", vec![]));
        let content = Content { operations }.encode().unwrap_or_default();
        let content = document.add_object(Stream::new(Dictionary::new(), content));
        let page =
            dictionary([("Type", "Page".into()), ("Parent", tree.into()), ("Contents", content.into())]);
        pages.push(document.add_object(page).into());
    }
    let root = dictionary([
        ("Type", "Pages".into()),
        ("Count", (pages.len() as i64).into()),
        ("Kids", pages.into()),
        ("Resources", dictionary([("Font", fonts.into())]).into()),
    ]);
    document.objects.insert(tree, root.into());
    let catalog = document.add_object(dictionary([("Type", "Catalog".into()), ("Pages", tree.into())]));
    document.trailer.set("Root", catalog);
    document.trailer.set("ID", vec![Object::string_literal("id"); 2]);
    document
}

pub fn bytes(mut document: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).map(|()| bytes).unwrap_or_default()
}

pub fn pdf(text: &str) -> Vec<u8> {
    bytes(document(text))
}
