//! Scripts' values as JSON, and back.

use acetate::Value;
use serde_json::Value as Json;

/// What JSON has no word for, such as undefined and NaN, is null.
pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(truth) => Json::from(*truth),
        Value::Number(number) => Json::from(*number),
        Value::String(text) => Json::from(text.as_str()),
        Value::Array(items) => items.iter().map(to_json).collect(),
        Value::Object(properties) => properties.iter().map(|(name, value)| (name.as_str(), to_json(value))).collect(),
        _ => Json::Null,
    }
}

pub fn from_json(json: &Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(*truth),
        Json::Number(number) => Value::Number(number.as_f64().unwrap_or(f64::NAN)),
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => Value::Array(items.iter().map(from_json).collect()),
        Json::Object(properties) => {
            Value::object(properties.iter().map(|(name, value)| (name.as_str(), from_json(value))))
        }
    }
}
