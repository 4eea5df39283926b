//! Formats of models that are not read, and what to export in their place.

/// Each format with its extensions.
const BY_EXTENSION: &[(&str, &str)] = &[
    ("a STEP", "step stp stpz p21"),
    ("an IGES", "iges igs"),
    ("a SolidWorks", "sldprt sldasm"),
    ("a Fusion", "f3d f3z"),
    ("an Inventor", "ipt iam"),
    ("a FreeCAD", "fcstd"),
    ("a CATIA", "catpart catproduct 3dxml"),
    ("a Creo, NX or Solid Edge", "prt asm par psm"),
    ("a Parasolid", "x_t x_b"),
    ("an ACIS", "sat sab"),
    ("an Open CASCADE", "brep"),
    ("a JT", "jt"),
    ("a Rhino", "3dm"),
    ("a SketchUp", "skp"),
    ("an AutoCAD", "dwg dxf"),
    ("an OpenSCAD", "scad"),
    ("a Blender", "blend"),
    ("a 3ds Max", "max 3ds"),
    ("a Maya", "ma mb"),
    ("an FBX", "fbx"),
    ("a COLLADA", "dae"),
    ("a USD", "usd usda usdc usdz"),
    ("a 3MF", "3mf"),
    ("a PLY", "ply"),
];

/// Each format with how its files start.
const BY_START: &[(&str, &str)] = &[
    ("a STEP", "ISO-10303-21"),
    ("a Blender", "BLENDER"),
    ("an FBX", "Kaydara FBX"),
    ("an FBX", "; FBX"),
    ("a Rhino", "3D Geometry File Format"),
    ("a Parasolid", "**ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    ("a USD", "#usda"),
    ("a USD", "PXR-USDC"),
    ("a PLY", "ply\n"),
    ("a PLY", "ply\r"),
];

/// `head` is the start of `bytes`, as text.
pub(super) fn refuse(bytes: &[u8], head: &str, extension: &str) -> Result<(), String> {
    let by_start = (BY_START.iter()).find(|(_, start)| head.trim_start().starts_with(start));
    let by_extension =
        || (BY_EXTENSION.iter()).find(|(_, all)| all.split(' ').any(|it| it == extension));
    let format = (by_start.map(|it| it.0))
        .or_else(|| is_iges(bytes).then_some("an IGES"))
        .or_else(|| by_extension().map(|it| it.0));
    match format {
        Some(format) => Err(format!(
            "this is {format} file, which Fieldroute does not read: export it as glTF or GLB, \
             which keeps names and hierarchy, or else as OBJ or STL"
        )),
        None => Ok(()),
    }
}

/// Its lines are cards of 80 columns, and the first ends in `S` and the number 1.
fn is_iges(bytes: &[u8]) -> bool {
    matches!(bytes.get(72..80), Some(b"S      1" | b"S0000001"))
}
