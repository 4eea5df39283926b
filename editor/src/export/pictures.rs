//! Pixels as PNG.

use std::io::{self, Write};

use fieldroute_render::Picture;

/// `rgba` is in rows from the top.
pub(super) fn write_png(
    file: &mut dyn Write,
    [width, height]: [u32; 2],
    rgba: &[u8],
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}

pub(super) fn png_of(picture: &Picture) -> Result<Vec<u8>, String> {
    let rows: Vec<&[u8]> = picture
        .rgba()
        .rchunks(4 * picture.size()[0] as usize)
        .collect();
    let mut bytes = Vec::new();
    write_png(&mut bytes, picture.size(), &rows.concat()).map_err(|why| why.to_string())?;
    Ok(bytes)
}
