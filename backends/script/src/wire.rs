//! Field values to and from the plain forms that `js/` decodes: primitives, arrays, a
//! `Float64Array` for a list of numbers, and a handle for a node.

use std::collections::HashMap;

use fieldroute_core::{FieldType, Graph, Image, List, NodeId, Text, Value};
use rquickjs::{Ctx, Error, FromJs, IntoJs, Result, TypedArray, Value as Js};

/// The numbers by which scripts know nodes.
#[derive(Default)]
pub(crate) struct Handles {
    nodes: Vec<NodeId>,
    known: HashMap<NodeId, u32>,
}

impl Handles {
    pub fn of(&mut self, node: NodeId) -> u32 {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        })
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }

    /// Forgets the nodes that have been removed, and returns their handles in order.
    pub fn take_removed(&mut self, graph: &Graph) -> Vec<u32> {
        let removed = self
            .known
            .extract_if(|node, _| graph.node_type(*node).is_none());
        let mut handles = Vec::from_iter(removed.map(|(_, handle)| handle));
        handles.sort_unstable();
        handles
    }

    /// `None` for null.
    pub fn node(&self, handle: &Js<'_>) -> Option<NodeId> {
        self.nodes.get(handle.as_number()? as usize).copied()
    }

    pub fn encode<'js>(&mut self, ctx: &Ctx<'js>, value: &Value) -> Result<Js<'js>> {
        match value {
            Value::SFBool(one) => one.into_js(ctx),
            Value::MFBool(all) => all.to_vec().into_js(ctx),
            Value::SFString(one) => (&**one).into_js(ctx),
            Value::MFString(all) => Vec::from_iter(all.iter().map(|it| &**it)).into_js(ctx),
            Value::SFImage(one) => image_numbers(one).into_js(ctx),
            Value::MFImage(all) => Vec::from_iter(all.iter().map(image_numbers)).into_js(ctx),
            Value::SFNode(None) => Ok(Js::new_null(ctx.clone())),
            Value::SFNode(Some(one)) => self.of(*one).into_js(ctx),
            Value::MFNode(all) => Vec::from_iter(all.iter().map(|it| self.of(*it))).into_js(ctx),
            _ => match value.numbers() {
                all if value.field_type().is_multiple() => {
                    TypedArray::new_copy(ctx.clone(), all).map(TypedArray::into_value)
                }
                one if one.len() == 1 => one[0].into_js(ctx),
                parts => parts.into_js(ctx),
            },
        }
    }

    pub fn decode<'js>(&self, field_type: FieldType, wire: Js<'js>) -> Result<Value> {
        let ctx = &wire.ctx().clone();
        let items = || Vec::<Js<'js>>::from_js(ctx, wire.clone());
        Ok(match field_type {
            FieldType::SFBool => bool::from_js(ctx, wire)?.into(),
            FieldType::MFBool => List::<bool>::from(Vec::from_js(ctx, wire)?).into(),
            FieldType::SFString => Text::from(text(&wire)?).into(),
            FieldType::MFString => {
                let all = items()?.into_iter().map(|it| text(&it).map(Text::from));
                all.collect::<Result<List<Text>>>()?.into()
            }
            FieldType::SFImage => image(&wire)?.into(),
            FieldType::MFImage => (items()?.iter().map(image))
                .collect::<Result<List<Image>>>()?
                .into(),
            FieldType::SFNode => Value::SFNode(self.node(&wire)),
            FieldType::MFNode => {
                Value::MFNode(items()?.iter().filter_map(|it| self.node(it)).collect())
            }
            _ => Value::from_numbers(field_type, &numbers(&wire)?)
                .ok_or(Error::new_from_js("numbers", field_type.name()))?,
        })
    }
}

/// Half of a surrogate pair becomes a replacement character.
pub(crate) fn text(wire: &Js<'_>) -> Result<String> {
    let string = wire.as_string();
    (string.ok_or(Error::new_from_js(wire.type_name(), "string"))?).to_string_lossy()
}

fn numbers(wire: &Js<'_>) -> Result<Vec<f64>> {
    if let Some(one) = wire.as_number() {
        return Ok(vec![one]);
    }
    match wire.as_object().and_then(|it| it.as_typed_array::<f64>()) {
        Some(all) if all.as_raw().is_some() => {
            #[allow(unsafe_code, reason = "the bytes are QuickJS's")]
            // SAFETY: no script runs while the slice is copied.
            Ok(unsafe { all.as_slice() }.to_vec())
        }
        Some(_) => Ok(Vec::new()),
        None => Vec::from_js(wire.ctx(), wire.clone()),
    }
}

fn image_numbers(image: &Image) -> Vec<f64> {
    let size = [image.width, image.height, image.components.into()];
    (size.iter().chain(&*image.pixels).map(|it| f64::from(*it))).collect()
}

fn image(wire: &Js<'_>) -> Result<Image> {
    match numbers(wire)?[..] {
        [width, height, components @ 0.0..=4.0, ref pixels @ ..]
            if u64::from(width as u32) * u64::from(height as u32) == pixels.len() as u64 =>
        {
            Ok(Image {
                width: width as u32,
                height: height as u32,
                components: components as u8,
                // A script holds a pixel as a signed number.
                pixels: pixels.iter().map(|it| *it as i64 as u32).collect(),
            })
        }
        _ => Err(Error::new_from_js("numbers", "SFImage")),
    }
}

/// About how much memory a value takes, bytes.
pub(crate) fn bytes_of(value: &Value) -> u64 {
    let of_image = |image: &Image| 4 * image.pixels.len();
    (match value {
        Value::SFString(one) => one.len(),
        Value::MFString(all) => all.iter().map(|it| 32 + it.len()).sum(),
        Value::SFImage(one) => of_image(one),
        Value::MFImage(all) => all.iter().map(|it| 32 + of_image(it)).sum(),
        _ => 8 * value.element_count() * value.field_type().numbers_per_element().unwrap_or(1),
    }) as u64
}
