//! The functions of `host`, through which the classes in `js/` reach the graph. Scripts never see
//! them.

use std::cell::RefCell;
use std::rc::Rc;

use fieldroute_core::{FieldInfo, FieldType, NodeId, Value};
use rquickjs::convert::List;
use rquickjs::function::Rest;
use rquickjs::{Ctx, Exception, Function, IntoJs, Object, Result, Value as Js};

use crate::report::{ReportKind, line_in};
use crate::stage::Stage;
use crate::wire::{bytes_of, text};

/// What crossing to the host costs, and adding or removing a route.
const STEPS_PER_CALL: u64 = 10;
const STEPS_PER_ROUTE: u64 = 500;

type Native = for<'js> fn(&mut Stage, &Call<'js>) -> Result<Js<'js>>;

struct Call<'js> {
    ctx: Ctx<'js>,
    arguments: Vec<Js<'js>>,
}

impl<'js> Call<'js> {
    fn value(&self, place: usize) -> Js<'js> {
        let missing = || Js::new_undefined(self.ctx.clone());
        self.arguments.get(place).cloned().unwrap_or_else(missing)
    }

    fn text(&self, place: usize) -> Result<String> {
        text(&self.value(place))
    }

    fn flag(&self, place: usize) -> bool {
        self.value(place).as_bool() == Some(true)
    }

    fn node(&self, stage: &Stage, place: usize) -> Result<NodeId> {
        let node = stage.handles.node(&self.value(place));
        node.ok_or_else(|| self.refusal("expected a node"))
    }

    /// The first two arguments: a node, and the place of one of its fields.
    fn field(&self, stage: &Stage) -> Result<(NodeId, usize)> {
        let index = self.value(1).as_number().unwrap_or(f64::INFINITY);
        Ok((self.node(stage, 0)?, index as usize))
    }

    fn answer(&self, value: impl IntoJs<'js>) -> Result<Js<'js>> {
        value.into_js(&self.ctx)
    }

    fn refusal(&self, message: &str) -> rquickjs::Error {
        Exception::throw_message(&self.ctx, message)
    }
}

pub(crate) fn host<'js>(ctx: &Ctx<'js>, stage: &Rc<RefCell<Stage>>) -> Result<Object<'js>> {
    let host = Object::new(ctx.clone())?;
    for &(name, native) in [ABOUT, NODES, FIELDS, SCENES].into_iter().flatten() {
        let stage = stage.clone();
        let function = move |ctx: Ctx<'js>, Rest(arguments): Rest<Js<'js>>| {
            let call = Call { ctx, arguments };
            // A script's getter may run while its value is being read.
            let mut stage =
                (stage.try_borrow_mut()).map_err(|_| call.refusal("the scene is busy"))?;
            stage.meter.spend_steps(STEPS_PER_CALL);
            let answer = (stage.meter.breach().is_none()).then(|| native(&mut stage, &call));
            // No script can catch an internal error.
            (answer.filter(|_| stage.meter.breach().is_none()))
                .unwrap_or_else(|| Err(Exception::throw_internal(&call.ctx, "stopped")))
        };
        host.set(name, Function::new(ctx.clone(), function)?)?;
    }
    Ok(host)
}

const ABOUT: &[(&str, Native)] = &[
    ("version", |_, call| call.answer(env!("CARGO_PKG_VERSION"))),
    ("now", |stage, call| call.answer(stage.graph.time())),
    ("random", |stage, call| call.answer(stage.random.f64())),
    ("frameRate", |stage, call| {
        call.answer(stage.graph.document().physics.frequency)
    }),
    ("fieldTypeNames", |_, call| {
        call.answer(Vec::from_iter(FieldType::ALL.iter().map(|it| it.name())))
    }),
    ("nodeTypeNames", |stage, call| {
        let types = stage.graph.catalog().registry().types();
        call.answer(Vec::from_iter(types.map(|it| &*it.name)))
    }),
    ("spend", |stage, call| {
        let steps = call.value(0).as_number().unwrap_or_default();
        stage.meter.spend_steps(steps as u64);
        call.answer(())
    }),
    ("print", |stage, call| {
        stage.print(&call.text(0)?);
        call.answer(())
    }),
    ("warn", |stage, call| {
        let line = call.text(1).ok().and_then(|stack| line_in(&stack));
        stage.report(ReportKind::Warning, line, &call.text(0)?);
        call.answer(())
    }),
];

const NODES: &[(&str, Native)] = &[
    ("typeName", |stage, call| {
        let node_type = stage.graph.node_type(call.node(stage, 0)?);
        call.answer(node_type.map_or("", |it| &it.name))
    }),
    ("nodeName", |stage, call| {
        let name = stage.graph.name_of(call.node(stage, 0)?);
        call.answer(name.map_or("", |it| it))
    }),
    ("sweep", |stage, call| call.answer(stage.sweep())),
    ("isMade", |stage, call| {
        call.answer(stage.is_made(call.node(stage, 0)?))
    }),
    ("enclosing", |stage, call| {
        let instance = stage.graph.enclosing(call.node(stage, 0)?);
        stage.handles.encode(&call.ctx, &Value::SFNode(instance))
    }),
    ("fields", |stage, call| {
        let node_type = stage.graph.node_type(call.node(stage, 0)?);
        let fields = node_type.iter().flat_map(|it| it.fields.iter().enumerate());
        call.answer(Vec::from_iter(fields.map(description)))
    }),
    ("field", |stage, call| {
        let (node_type, name) = (stage.graph.node_type(call.node(stage, 0)?), call.text(1)?);
        call.answer(node_type.and_then(|it| {
            let index = it.field_index(&name)?;
            Some(description((index, &it.fields[index])))
        }))
    }),
    ("noSuchField", |stage, call| {
        let (node_type, name) = (stage.graph.node_type(call.node(stage, 0)?), call.text(1)?);
        let name: String = name.chars().take(100).collect();
        let why = node_type.map_or("the node no longer exists".into(), |it| {
            it.no_such_field(&name)
        });
        call.answer(format!("assigning `{name}` has no effect, as {why}"))
    }),
];

fn description((index, field): (usize, &FieldInfo)) -> List<(&str, usize, &str, &str)> {
    let (kind, access) = (field.field_type().name(), field.access.name());
    List((&field.name, index, kind, access))
}

const FIELDS: &[(&str, Native)] = &[
    ("stamp", |stage, call| {
        let (node, index) = call.field(stage)?;
        let exists = stage.graph.node_type(node).is_some();
        call.answer(exists.then(|| stage.graph.stamp(node, index).count() as f64))
    }),
    ("read", |stage, call| {
        let (node, index) = call.field(stage)?;
        let value = stage.graph.value(node, index);
        let value = value.ok_or_else(|| call.refusal("the node no longer exists"))?;
        stage.meter.spend_steps(bytes_of(value) / 16);
        stage.handles.encode(&call.ctx, value)
    }),
    ("isDefault", |stage, call| {
        let (node, index) = call.field(stage)?;
        let field = (stage.graph.node_type(node)).and_then(|it| it.fields.get(index));
        let default = field.map(|it| it.default.clone());
        call.answer(stage.graph.value(node, index) == default.as_ref())
    }),
    ("write", |stage, call| {
        let (node, index) = call.field(stage)?;
        let field = (stage.graph.node_type(node)).and_then(|it| it.fields.get(index));
        let (Some(field), Some(script)) = (field, stage.script) else {
            return call.answer("dropped");
        };
        let value = stage.handles.decode(field.field_type(), call.value(2))?;
        if !value.is_finite() {
            return call.answer("not finite");
        }
        let is_nodes = value.field_type() == FieldType::MFNode;
        let mut is_sent = stage.lodge(node, index, &value);
        if is_sent && call.flag(3) {
            stage.graph.emit(node, index, value);
        } else if is_sent {
            is_sent = stage.graph.post(script, node, index, value);
        }
        if is_nodes {
            stage.services.nodes_sent(&mut stage.graph);
        }
        call.answer(if is_sent { "sent" } else { "dropped" })
    }),
];

const SCENES: &[(&str, Native)] = &[
    ("route", |stage, call| {
        stage.meter.spend_steps(STEPS_PER_ROUTE);
        let (source, target) = (call.text(2)?, call.text(4)?);
        let from = (call.node(stage, 1)?, &*source);
        let to = (call.node(stage, 3)?, &*target);
        let outcome = if call.flag(0) {
            stage.graph.add_route(from, to)
        } else {
            stage.graph.delete_route(from, to)
        };
        call.answer(outcome.map_err(|why| call.refusal(&why.to_string()))?)
    }),
    ("named", |stage, call| {
        let (inside, name) = (stage.handles.node(&call.value(0)), call.text(1)?);
        let graph = &stage.graph;
        let is_closed = inside.is_some_and(|it| stage.is_made(it));
        // X3D looks only in the scope itself. Browsers of old looked outwards too.
        let scopes = std::iter::successors(Some(inside), |it| it.map(|it| graph.enclosing(it)));
        let found = (scopes.take(if is_closed { 1 } else { usize::MAX }))
            .find_map(|scope| graph.named_in(scope, &name))
            .ok_or_else(|| call.refusal(&format!("there is no node `{name}`")))?;
        call.answer(stage.handles.of(found))
    }),
    ("roots", |stage, call| {
        let roots = match stage.handles.node(&call.value(0)) {
            Some(instance) => stage.graph.contents(instance).unwrap_or_default(),
            None => stage.graph.root(),
        };
        stage.meter.spend_steps(roots.len() as u64);
        (stage.handles).encode(&call.ctx, &Value::MFNode(roots.into()))
    }),
    ("replaceRoots", |stage, call| {
        let roots = stage.handles.decode(FieldType::MFNode, call.value(0))?;
        stage.graph.replace_root(roots.nodes().to_vec());
        call.answer(())
    }),
    ("create", |stage, call| {
        let (kind, text) = (call.text(0)?, call.text(1)?);
        let start = text.trim_start();
        let has_header = ["#VRML", "#X3D", "<", "{"]
            .iter()
            .any(|it| start.starts_with(it));
        let made = match &*kind {
            "type" => stage.create(&text).map(|it| (it, Vec::new())),
            _ if has_header => stage.parse(start),
            "vrml" => stage.parse(&format!("#VRML V2.0 utf8\n{text}")),
            _ => stage.parse(&format!("#X3D V4.0 utf8\n{text}")),
        };
        let (instance, faults) = made.map_err(|why| call.refusal(&why))?;
        let mut answer = vec![call.answer(stage.handles.of(instance))?];
        for fault in faults {
            answer.push(call.answer(format!("in the text that it made nodes from, {fault}"))?);
        }
        call.answer(answer)
    }),
];
