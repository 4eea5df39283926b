//! The words that refusals share.

/// Ends each refusal of a file that is not a scene.
pub(crate) const READABLE: &str = "Fieldroute reads its own JSON, X3D in XML, Classic VRML or JSON, VRML97, X3DOM pages, \
    glTF, STL and OBJ";
