//! What goes with a question, so that the model can plan without reading anything first. All of it comes
//! through the model's own connection, so the access level applies.

use lienzo_shared::{domain::categories::BuiltIn, query::Query};
use serde_json::{Value, json};

use super::transcript::Transcript;
use crate::{
    Error, Request,
    book_names::CONTEXT_TOOL,
    tools::{APPLICATION, Tools},
};

/// The text blocks of a question's message. The books and the screen are told only when they have changed.
pub async fn blocks(
    tools: Tools<'_>,
    request: &Request<'_>,
    transcript: &mut Transcript,
) -> Result<Vec<String>, Error> {
    let (books, screen) = futures::try_join!(
        tools.call::<Value>(CONTEXT_TOOL, json!({})),
        tools.call::<Value>("get_current_dashboard", json!({}))
    )?;
    let mut blocks = Vec::new();
    if !transcript.unseen_questions().is_empty() {
        blocks.push(tagged("earlier_questions", &json!(transcript.unseen_questions())));
    }
    let books = names_of(books);
    if transcript.books != books {
        blocks.push(tagged("books", &books));
        transcript.books = books;
    }
    if transcript.screen != screen["plan"] {
        blocks.push(tagged("screen", &screen["plan"]));
        transcript.screen = screen["plan"].clone();
    }
    if let Some(application) = application_on(&screen["plan"], tools).await?
        && transcript.application != application
    {
        blocks.push(tagged("loan_application", &application));
        transcript.application = application;
    }
    blocks.push(format!("Today is {}. The page's language is {}.", request.today, request.lang));
    blocks.push(request.question.to_owned());
    Ok(blocks)
}

/// The blocks of a question that is to become a query. Each such question stands alone.
pub async fn for_a_query(
    tools: Tools<'_>,
    request: &Request<'_>,
    shown: Option<Query>,
) -> Result<Vec<String>, Error> {
    let books = names_of(tools.call(CONTEXT_TOOL, json!({})).await?);
    let books = ["categories", "accounts", "business", "dataCovers"]
        .map(|name| (name.to_owned(), books[name].clone()));
    let mut blocks = vec![tagged("books", &Value::Object(books.into_iter().collect()))];
    blocks.extend(shown.map(|query| tagged("screen", &json!(query.args()))));
    blocks.extend([format!("Today is {}.", request.today), request.question.to_owned()]);
    Ok(blocks)
}

/// How the loan application on the screen stands. The person moves it on without a turn.
async fn application_on(plan: &Value, tools: Tools<'_>) -> Result<Option<Value>, Error> {
    let mut sources = plan["sources"].as_array().into_iter().flatten();
    let Some(source) = sources.find(|source| source["tool"] == APPLICATION) else { return Ok(None) };
    match tools.call(APPLICATION, source["args"].clone()).await {
        // It is gone, as its card says.
        Err(Error::Refused { .. }) => Ok(None),
        standing => standing.map(Some),
    }
}

/// Without what changes from turn to turn, and with each category in as few tokens as will name it. Merchants
/// are left out: the filter takes any part of a name.
fn names_of(mut books: Value) -> Value {
    let Some(fields) = books.as_object_mut() else { return books };
    fields.retain(|key, _| !["merchants", "today", "activeContext"].contains(&key.as_str()));
    for category in fields.get_mut("categories").and_then(Value::as_array_mut).into_iter().flatten() {
        let is_built_in = category["id"].as_str().and_then(BuiltIn::find).is_some();
        *category = if is_built_in {
            category["id"].clone()
        } else {
            json!({ "id": category["id"], "name": category["name"] })
        };
    }
    books
}

/// JSON between tags. No name in it can close the tag, since its `<` are escaped.
fn tagged(tag: &str, data: &Value) -> String {
    format!("<{tag}>{}</{tag}>", data.to_string().replace('<', "\\u003c"))
}
