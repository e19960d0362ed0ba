#include "engine/viewing.h"

#include "engine/readings.h"

namespace bifolio::engine {

EncodedImage view_page(EngineContext& context, const input::Source& source, const ViewOptions& options,
                       const Control& control) {
  constexpr float kFinestScale = 4;  // Pixels per point: a small block need not fill the whole picture.
  Draw draw{{options.page}, {}, options.overlays, options.long_side, options.max_bytes};
  if (source.kind == input::Kind::image) {
    draw.area = options.area.value_or(Box{});
    return context.vision.ask(draw, *source.file, control);
  }
  RenderPage render{new_pdf_handle(options.password), options.page, {}, kFinestScale, options.long_side};
  if (options.area) render.areas = {*options.area};
  const input::File pixels = input::File::in_memory();
  const Rendering drawn =
      context.readers.ask(render, {source.file->descriptor(), pixels.descriptor()}, control.stop);
  draw.picture = {options.page, drawn.width, drawn.height};
  const Transform to_pixels = drawn.to_page().inverse();
  for (Overlay& overlay : draw.overlays) overlay.box = to_pixels(overlay.box);
  return context.vision.ask(draw, pixels, control);
}

}  // namespace bifolio::engine
