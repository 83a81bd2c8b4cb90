//! JSON as a person reads it: indented, with no quotes or escapes, and with JSON inside text unfolded too.

use serde_json::Value;

pub fn readable(value: &Value) -> String {
    lines(value).join("\n")
}

fn lines(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => text.lines().flat_map(unfolded).collect(),
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, field)| under(&format!("{name}:"), field)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| under("-", item)).collect(),
        other => vec![other.to_string()],
    }
}

/// A line of text, which may be JSON or end in it.
fn unfolded(line: &str) -> Vec<String> {
    let (words, rest) = line.split_at(line.find(['{', '[']).unwrap_or(line.len()));
    match serde_json::from_str(rest) {
        Ok(inner) if words.is_empty() => lines(&inner),
        Ok(inner) => under(words.trim_end(), &inner),
        Err(_) => vec![line.to_owned()],
    }
}

fn under(head: &str, value: &Value) -> Vec<String> {
    let mut inner = lines(value).into_iter();
    let is_inline = head == "-" || inner.len() == 1 && !value.is_object();
    let first = inner
        .by_ref()
        .take(usize::from(is_inline))
        .fold(head.to_owned(), |head, line| format!("{head} {line}"));
    [first].into_iter().chain(inner.map(|line| format!("  {line}"))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn json_inside_text_is_unfolded_with_no_escapes() {
        let result = json!({ "content": "{\"total\":\"5.00\",\"rows\":[{\"name\":\"Café \\\"Sol\\\"\",\"count\":2}]}" });
        assert_eq!(
            readable(&result),
            "content:\n  total: 5.00\n  rows:\n    - name: Café \"Sol\"\n      count: 2"
        );
        assert_eq!(readable(&json!("Books: {\"a\":1}\nWhy {this}?")), "Books:\n  a: 1\nWhy {this}?");
    }
}
