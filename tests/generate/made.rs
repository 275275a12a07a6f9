//! Writes an `include_tree!` call for each made case, and the nodes that they use.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

fn object(value: &Value) -> &Map<String, Value> {
    value.as_object().expect("the case has this object")
}

fn type_of(kind: &Value) -> &'static str {
    match kind {
        _ if kind == "number" || kind.is_number() => "f64",
        _ if kind == "bool" || kind.is_boolean() => "bool",
        _ => "String",
    }
}

/// It passes its ports to the tape.
fn node(name: &str, id: &str, model: &Value) -> String {
    let fields = |side: &str| {
        let field = |(port, kind)| format!("#[{side}] {port}: Option<{}>,", type_of(kind));
        object(&model[format!("{side}s")]).iter().map(field).collect::<String>()
    };
    let names = |side: &str| object(&model[side]).keys().cloned().collect::<Vec<_>>().join(" ");
    let kind = model["kind"].as_str().expect("each node has a kind");
    format!(
        "#[derive(Default, Ports)] #[ports({kind})] struct {name} {{ {} {} }} taped!({kind} {name} {id:?} [{}] [{}]);\n",
        fields("input"),
        fields("output"),
        names("inputs"),
        names("outputs"),
    )
}

pub fn trees(cases: &str) -> String {
    let (mut code, mut builders, mut known) = (String::new(), String::new(), BTreeMap::new());
    for (number, line) in cases.lines().enumerate() {
        let case: Value = serde_json::from_str(line).expect("each line is JSON");
        let (mut nodes, mut keys, mut sets) = (Vec::new(), Vec::new(), Vec::new());
        for (id, model) in object(&case["nodes"]) {
            let name = format!("{id}{}", known.len());
            let name = known.entry((id.clone(), model.to_string())).or_insert_with(|| {
                code += &node(&name, id, model);
                name
            });
            nodes.push(format!("{id:?} = {name}"));
        }
        for (index, (key, value)) in object(&case["keys"]).iter().enumerate() {
            keys.push(format!("{key:?} as key{index}: {}", type_of(value)));
            sets.push(format!("tree.blackboard_mut().set_key{index}({value}.to_owned());"));
        }
        let constants = object(&case["constants"]).iter().map(|(name, value)| format!("{name} = {value}"));
        code += &[
            format!("include_tree! {{ struct Case{number}; context = Tape; nav2 = lyrical; allow = [all];"),
            format!("files = [\"import/{}\"];", case["files"][0].as_str().expect("each case has a file")),
            format!("constants {{ {} }}", constants.collect::<Vec<_>>().join(", ")),
            format!("nodes {{ {} }} blackboard {{ {} }} }}\n", nodes.join(", "), keys.join(", ")),
        ]
        .concat();
        builders += &[
            "|| { #[allow(unused_mut)] let mut tree = Case",
            &number.to_string(),
            "::new().unwrap();",
            &sets.concat(),
            "Box::new(tree) },\n",
        ]
        .concat();
    }
    format!(
        "{code} #[allow(clippy::too_many_lines, clippy::type_complexity)] pub fn trees() -> Vec<fn() -> Box<dyn DynTree<Tape>>> {{ vec![{builders}] }}"
    )
}
