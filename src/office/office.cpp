#include "office/office.h"

#include <fmt/format.h>

#include "model/unicode.h"
#include "office/format.h"
#include "office/legacy/libreoffice.h"
#include "office/legacy/lost_equations.h"
#include "office/sheet/workbook.h"
#include "office/slides/presentation.h"
#include "office/text/decode.h"
#include "office/text/delimited.h"
#include "office/text/markdown.h"
#include "office/text/markup.h"
#include "office/text/plain.h"
#include "office/word/document.h"

namespace bifolio::office {
namespace {

ParsedFile read_ooxml(std::string_view bytes, const Format& format) {
  Archive archive(bytes);
  const Part package(archive);
  const Part main = package.by_type("officeDocument");
  const Family family = format.family;
  Draft draft(format.name, family == Family::sheets   ? Paging::sheets
                           : family == Family::slides ? Paging::slides
                                                      : Paging::pages);
  draft.document().title = trimmed(package.by_type("core-properties").xml().root()["title"].text());
  if (family == Family::word) read_word_document(main, draft);
  if (family == Family::sheets) read_workbook(main, draft);
  if (family == Family::slides) read_presentation(main, draft);
  return std::move(draft).finish();
}

Draft draft_of_text(std::string_view text, std::string_view extension) {
  const bool named_markdown = extension == "md" || extension == "markdown";
  if (const auto markup = named_markdown ? std::nullopt : unread_markup(text, extension)) {
    Draft draft("txt", Paging::pages);
    draft.notice(Notice::Kind::unread,
                 fmt::format("The file is {}, and only its source is given: its markup and "
                             "encoded parts were not read. Save it as PDF or DOCX, and read that.",
                             *markup));
    read_plain_text(text, draft);
    return draft;
  }
  const bool markdown = named_markdown || (extension.empty() && looks_like_markdown(text));
  if (const auto separator = markdown ? std::nullopt : find_separator(text, extension)) {
    Draft draft(separator == '\t' ? "tsv" : "csv", Paging::sheets);
    read_delimited(text, *separator, draft);
    return draft;
  }
  Draft draft(markdown ? "md" : "txt", Paging::pages);
  (markdown ? read_markdown : read_plain_text)(text, draft);
  return draft;
}

ParsedFile read_text(std::string_view bytes, std::string_view name) {
  const DecodedText text = decode_text(bytes);
  Draft draft = draft_of_text(text.utf8, extension_of(name));
  if (!text.guessed_encoding.empty())
    draft.document().notices.push_back(
        {Notice::Kind::info, fmt::format("The file does not state its encoding, and was read as {}. If "
                                         "letters look wrong, save it as UTF-8.",
                                         text.guessed_encoding)});
  if (text.replaced > 0)
    draft.document().notices.push_back(
        {Notice::Kind::doubtful,
         fmt::format("Characters that could not be decoded are shown as \uFFFD (characters: {}).",
                     text.replaced)});
  return std::move(draft).finish();
}

}  // namespace

ParsedFile read(std::string_view bytes, std::string_view name, Confinement confinement) {
  const Format format = identify(bytes, name);
  if (format.family == Family::text) return read_text(bytes, name);
  if (format.ooxml) return read_ooxml(bytes, format);
  ParsedFile parsed = read_ooxml(convert(bytes, format, Target::ooxml, confinement), format);
  note_lost_equations(bytes, parsed.document);
  return parsed;
}

std::string to_pdf(std::string_view bytes, std::string_view name, Confinement confinement) {
  return convert(bytes, identify(bytes, name), Target::pdf, confinement);
}

}  // namespace bifolio::office
