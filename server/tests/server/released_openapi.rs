//! A program that was written against the release's OpenAPI document works with today's.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::support::TestServer;

const RELEASED: &str = include_str!("../fixtures/released-openapi.json");

/// The way from a route down to one of its parameters, bodies, properties, variants or values.
type Place = Vec<String>;

/// What a document promises at one place.
#[derive(Default)]
struct Promise {
    types: BTreeSet<String>,
    required: bool,
}

/// A document with its references followed, so that renaming or inlining a schema changes nothing.
struct Flattened<'a> {
    document: &'a Value,
    places: BTreeMap<Place, Promise>,
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

impl<'a> Flattened<'a> {
    fn of(document: &'a Value) -> BTreeMap<Place, Promise> {
        let mut all = Self { document, places: BTreeMap::new() };
        for (path, methods) in entries(&document["paths"]) {
            for (method, operation) in entries(methods) {
                let route = all.add(&[], format!("{} {path}", method.to_uppercase()), false);
                all.add_operation(&route, operation);
            }
        }
        all.places
    }

    fn add(&mut self, parent: &[String], step: impl Into<String>, required: bool) -> Place {
        let place = [parent, &[step.into()]].concat();
        self.places.entry(place.clone()).or_default().required |= required;
        place
    }

    fn add_operation(&mut self, route: &Place, operation: &'a Value) {
        let request = self.add(route, "request", false);
        for it in items(&operation["parameters"]) {
            let name = format!("{} parameter {}", it["in"], it["name"]);
            let parameter = self.add(&request, name, it["required"] == true);
            self.add_schema(&parameter, &it["schema"]);
        }
        let mut bodies = Vec::new();
        if let Some(body) = operation.get("requestBody") {
            bodies.push((self.add(&request, "body", body["required"] == true), body));
        }
        for (status, response) in entries(&operation["responses"]) {
            bodies.push((self.add(route, format!("response {status}"), false), response));
        }
        for (place, body) in bodies {
            for (media_type, content) in entries(&body["content"]) {
                let place = self.add(&place, media_type, false);
                self.add_schema(&place, &content["schema"]);
            }
        }
    }

    fn resolve(&self, schema: &'a Value) -> &'a Value {
        let target = |reference: &str| self.document.pointer(&reference[1..]).unwrap();
        schema["$ref"].as_str().map_or(schema, |reference| self.resolve(target(reference)))
    }

    /// The `type` that tells a variant of a tagged enum from the others.
    fn tag_of(&self, schema: &'a Value) -> Option<&'a Value> {
        let schema = self.resolve(schema);
        let own = schema.pointer("/properties/type/enum/0");
        own.or_else(|| items(&schema["allOf"]).find_map(|part| self.tag_of(part)))
    }

    fn add_schema(&mut self, place: &Place, schema: &'a Value) {
        let schema = self.resolve(schema);
        let types = &mut self.places.get_mut(place).unwrap().types;
        let names = items(&schema["type"]).chain([&schema["type"], &schema["format"]]);
        types.extend(names.filter_map(Value::as_str).map(String::from));
        types.extend(schema.get("enum").map(|_| "enum".into()));
        for value in items(&schema["enum"]) {
            self.add(place, format!("value {value}"), false);
        }
        for (name, property) in entries(&schema["properties"]) {
            let required = items(&schema["required"]).any(|it| it == name);
            let property_place = self.add(place, name, required);
            self.add_schema(&property_place, property);
        }
        let tuple = items(&schema["prefixItems"]).enumerate().map(|(at, it)| (at.to_string(), it));
        let others = ["items", "additionalProperties"].map(|key| (key.to_owned(), &schema[key]));
        for (step, inner) in tuple.chain(others).filter(|(_, inner)| inner.is_object()) {
            let inner_place = self.add(place, step, false);
            self.add_schema(&inner_place, inner);
        }
        for part in items(&schema["allOf"]) {
            self.add_schema(place, part);
        }
        for choice in items(&schema["oneOf"]).chain(items(&schema["anyOf"])) {
            let variant =
                self.tag_of(choice).map(|tag| self.add(place, format!("variant {tag}"), false));
            self.add_schema(variant.as_ref().unwrap_or(place), choice);
        }
    }
}

/// Each way in which `new` breaks a program that was written against `old`.
fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let (old, new) = (Flattened::of(old), Flattened::of(new));
    let fault_at = |place: &Place| {
        let is_request = place.get(1).is_some_and(|step| step == "request");
        let parent = &place[..place.len() - 1];
        match (old.get(place), new.get(place)) {
            // Of what is gone or new as a whole, the parts need no mention.
            _ if place.len() > 1 && !(old.contains_key(parent) && new.contains_key(parent)) => None,
            (_, None) => Some("is gone".into()),
            (was, Some(is)) if is_request && is.required && !was.is_some_and(|it| it.required) => {
                Some("is required now".into())
            }
            (Some(was), Some(is)) if !is_request && was.required && !is.required => {
                Some("may be missing now".into())
            }
            (Some(was), Some(is)) => {
                let is_harmless = |name| is_request && name == "null" && is.types.contains("null");
                let has_changed =
                    was.types.symmetric_difference(&is.types).any(|it| !is_harmless(it));
                has_changed.then(|| format!("was {:?} and is {:?}", was.types, is.types))
            }
            (None, Some(_)) => None,
        }
    };
    let places: BTreeSet<&Place> = old.keys().chain(new.keys()).collect();
    let describe = |place: &Place| Some(format!("{} {}", place.join(" > "), fault_at(place)?));
    places.into_iter().filter_map(describe).collect()
}

#[tokio::test]
async fn the_document_is_compatible_with_that_of_the_release() {
    let server = TestServer::start().await;
    let today = server.get("/api/openapi.json").await.ok().json();
    let breaks = breaks(&serde_json::from_str(RELEASED).unwrap(), &today);
    assert!(breaks.is_empty(), "{}", breaks.join("\n"));
}

#[test]
fn the_comparison_finds_each_kind_of_break_and_allows_additions() {
    let released: Value = serde_json::from_str(RELEASED).unwrap();
    let after = |pointer: &str, value: Value| {
        let (mut changed, (parent, key)) = (released.clone(), pointer.rsplit_once('/').unwrap());
        changed.pointer_mut(parent).unwrap()[key.replace("~1", "/")] = value;
        breaks(&released, &changed).join("\n")
    };
    let in_schema = |pointer, value| after(&format!("/components/schemas/{pointer}"), value);
    let cell =
        |pointer, value| after(&format!("/paths/~1api~1worlds~1{{id}}~1cell{pointer}"), value);
    let needs_query = json!([{"in": "query", "name": "q", "required": true}]);
    for (found, expected) in [
        (cell("", json!({})), "GET /api/worlds/{id}/cell is gone"),
        (cell("/get/parameters", json!([])), r#"parameter "x" is gone"#),
        (cell("/get/parameters", needs_query), r#"parameter "q" is required now"#),
        (cell("/get/responses", json!({})), "response 200 is gone"),
        (in_schema("Keys/properties", json!({})), "keys > host is gone"),
        (in_schema("Keys/required", json!([])), "keys > host may be missing now"),
        (in_schema("Keys/properties/host/type", json!(["string", "null"])), "keys > host was"),
        (in_schema("Paint/properties/size/type", json!("string")), r#""paint" > size was"#),
        (in_schema("NewWorld/properties/name/type", json!("string")), "name was"),
        (in_schema("NewWorld/required", json!(["name"])), "name is required now"),
        (in_schema("Edges/enum", json!(["dead"])), r#"value "wrap" is gone"#),
        (in_schema("Figure/oneOf", json!([])), r#"variant "erase" is gone"#),
    ] {
        assert!(found.contains(expected), "Expected {expected:?}, but found:\n{found}");
    }
    assert_eq!(in_schema("Edges/enum", json!(["dead", "wrap", "endless"])), "");
    assert_eq!(in_schema("Paint/properties/size/type", json!(["integer", "null"])), "");
    let optional = json!({"type": "object", "required": ["a"], "properties": {"a": {}}});
    assert_eq!(in_schema("NewWorld/properties/more", optional), "");
}
