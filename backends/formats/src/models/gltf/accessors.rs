//! The arrays of numbers in a glTF's buffers.

use std::borrow::Cow;

use super::schema::{Accessor, Root, item};
use crate::models::builder::Builder;
use crate::models::lines::quoted;
use crate::models::outcome::{Outcome, refusal};

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    /// By OpenGL's number.
    fn of(code: u32) -> Outcome<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(refusal(format!("{code} is no `componentType`"))),
        })
    }

    /// Bytes.
    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What stands for 1 in a normalized accessor.
    fn full(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    fn read(self, it: &[u8], at: usize) -> f64 {
        match self {
            Self::I8 => it[at].cast_signed().into(),
            Self::U8 => it[at].into(),
            Self::I16 => i16::from_le_bytes([it[at], it[at + 1]]).into(),
            Self::U16 => u16::from_le_bytes([it[at], it[at + 1]]).into(),
            Self::U32 => u32::from_le_bytes([it[at], it[at + 1], it[at + 2], it[at + 3]]).into(),
            Self::F32 => f32::from_le_bytes([it[at], it[at + 1], it[at + 2], it[at + 3]]).into(),
        }
    }
}

pub(super) struct Data<'a> {
    root: &'a Root,
    /// Each is read when it is first needed.
    buffers: Vec<Option<Cow<'a, [u8]>>>,
}

impl<'a> Data<'a> {
    /// `binary` is a GLB's own buffer.
    pub fn new(root: &'a Root, binary: Option<&'a [u8]>) -> Self {
        let mut buffers = vec![None; root.buffers.len()];
        if root.buffers.first().is_some_and(|it| it.uri.is_none()) {
            buffers[0] = binary.map(Cow::from);
        }
        Self { root, buffers }
    }

    pub fn view(&mut self, index: usize, builder: &mut Builder<'_>) -> Outcome<&[u8]> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let number = view.buffer;
        let uri = &item(&self.root.buffers, number, "buffer")?.uri;
        if self.buffers[number].is_none() {
            let uri =
                (uri.as_ref()).ok_or_else(|| refusal(format!("buffer {number} has no data")))?;
            let found = (builder.side_file(uri)?)
                .map_err(|why| refusal(format!("buffer {number} is needed, and {why}")))?;
            if let Some(path) = &found.path {
                builder.check_buffer_name(uri, path);
            }
            self.buffers[number] = Some(found.bytes.into());
        }
        let buffer = self.buffers[number].as_deref().unwrap_or_default();
        let bytes = buffer
            .get(view.byte_offset..)
            .and_then(|it| it.get(..view.byte_length));
        bytes.ok_or_else(|| {
            refusal(format!(
                "buffer view {index} ends past the {} bytes of buffer {number}, which may be cut short",
                buffer.len()
            ))
        })
    }

    /// How many numbers make each of an accessor's elements.
    pub fn width(&self, index: usize) -> Outcome<usize> {
        match &*item(&self.root.accessors, index, "accessor")?.kind {
            "SCALAR" => Ok(1),
            "VEC2" => Ok(2),
            "VEC3" => Ok(3),
            "VEC4" => Ok(4),
            other => Err(refusal(format!(
                "accessor {index} cannot be of type {} here",
                quoted(other)
            ))),
        }
    }

    /// Its elements, which may be infinite or NaN.
    pub fn floats<const N: usize>(
        &mut self,
        index: usize,
        builder: &mut Builder<'_>,
    ) -> Outcome<Vec<[f32; N]>> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let component = Component::of(accessor.component_type)?;
        match accessor.normalized && component != Component::F32 {
            true => self.elements(index, builder, |it| {
                (it / component.full()).max(-1.0) as f32
            }),
            false => self.elements(index, builder, |it| it as f32),
        }
    }

    /// The same, unless one is.
    pub fn finite<const N: usize>(
        &mut self,
        index: usize,
        builder: &mut Builder<'_>,
    ) -> Outcome<Vec<[f32; N]>> {
        let all = self.floats(index, builder)?;
        match all.as_flattened().iter().position(|it| !it.is_finite()) {
            Some(at) => Err(refusal(format!(
                "element {} of accessor {index} is not finite",
                at / N
            ))),
            None => Ok(all),
        }
    }

    /// Indices into `count` vertices.
    pub fn indices(
        &mut self,
        index: usize,
        count: usize,
        builder: &mut Builder<'_>,
    ) -> Outcome<Vec<i32>> {
        let all = self
            .elements::<_, 1>(index, builder, |it| it as i32)?
            .into_flattened();
        match all.iter().find(|it| **it < 0 || **it as usize >= count) {
            Some(bad) => Err(refusal(format!(
                "accessor {index} names vertex {bad}, and its mesh has {count}, counted from 0"
            ))),
            None => Ok(all),
        }
    }

    fn elements<T: Copy + Default, const N: usize>(
        &mut self,
        index: usize,
        builder: &mut Builder<'_>,
        convert: impl Fn(f64) -> T,
    ) -> Outcome<Vec<[T; N]>> {
        let width = self.width(index)?;
        if width != N {
            return Err(refusal(format!(
                "accessor {index} has {width} numbers to an element, where {N} are needed"
            )));
        }
        let Accessor {
            buffer_view,
            byte_offset,
            component_type,
            count,
            ref sparse,
            ..
        } = self.root.accessors[index];
        let component = Component::of(component_type)?;
        let (step, size) = (component.size(), N * component.size());
        let overrun = || refusal(format!("accessor {index} does not fit in its buffer view"));
        let fill = |element: &mut [T; N], bytes: &[u8]| {
            for (at, number) in element.iter_mut().enumerate() {
                *number = convert(component.read(bytes, at * step));
            }
        };

        let mut stored = None;
        if let Some(view) = buffer_view {
            let stride = item(&self.root.buffer_views, view, "buffer view")?.byte_stride;
            let stride = stride.filter(|it| *it > 0).unwrap_or(size);
            let bytes = self.view(view, builder)?;
            stored = Some(strided(bytes, byte_offset, count, size, stride).ok_or_else(overrun)?);
        }
        builder.spend(count.saturating_mul(size_of::<[T; N]>()))?;
        // With no view, they are zeros.
        let mut all = vec![[T::default(); N]; count];
        if let Some(stored) = stored {
            all.iter_mut()
                .zip(stored)
                .for_each(|(element, bytes)| fill(element, bytes));
        }

        if let Some(sparse) = sparse {
            let (indices, values) = (&sparse.indices, &sparse.values);
            let whole = Component::of(indices.component_type)?;
            let bytes = self.view(indices.buffer_view, builder)?;
            let places = strided(
                bytes,
                indices.byte_offset,
                sparse.count,
                whole.size(),
                whole.size(),
            );
            let places = places
                .filter(|_| sparse.count <= count)
                .ok_or_else(overrun)?;
            let places: Vec<usize> = places.map(|it| whole.read(it, 0) as usize).collect();
            let bytes = self.view(values.buffer_view, builder)?;
            let values = strided(bytes, values.byte_offset, sparse.count, size, size);
            for (place, bytes) in places.into_iter().zip(values.ok_or_else(overrun)?) {
                let past = || refusal(format!("sparse accessor {index} has no element {place}"));
                fill(all.get_mut(place).ok_or_else(past)?, bytes);
            }
        }
        Ok(all)
    }
}

/// `count` pieces that each start with `size` bytes of an element, if there is room for them.
fn strided(
    bytes: &[u8],
    offset: usize,
    count: usize,
    size: usize,
    stride: usize,
) -> Option<std::slice::Chunks<'_, u8>> {
    let length = match count {
        0 => 0,
        _ => (count - 1).checked_mul(stride)?.checked_add(size)?,
    };
    let bytes = bytes.get(offset..)?.get(..length)?;
    (stride >= size).then(|| bytes.chunks(stride))
}
