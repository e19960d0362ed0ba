#include "office/office.h"

#include "model/error.h"
#include "office/format.h"
#include "office/legacy/libreoffice.h"
#include "office/text/plain.h"

namespace bifolio::office {

Reading read(std::string_view bytes, std::string_view name) {
  const Format format = identify(bytes, name);
  if (format.family != Family::text) fail(Fault::unsupported, "Bifolio cannot read {} files.", format.name);
  Draft draft(format.name, Paging::pages);
  read_plain_text(bytes, draft);
  return std::move(draft).finish();
}

std::string to_pdf(std::string_view bytes, std::string_view name) {
  return convert(bytes, identify(bytes, name), Target::pdf);
}

}  // namespace bifolio::office
