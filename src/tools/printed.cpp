#include "tools/printed.h"

#include <algorithm>
#include <map>

#include "render/passage.h"
#include "render/unstyled.h"

namespace bifolio::tools {

PageIndexes page_indexes(const Json& arguments, std::string_view first_key, std::string_view last_key) {
  PageIndexes pages;
  pages.first = std::min(arguments.value(first_key, pages.first), limits::kPages);
  pages.last = std::min(arguments.value(last_key, pages.last), limits::kPages);
  if (pages.last < pages.first) {
    fail(ErrorCode::bad_argument, "the page range ends at {}, before its start at {}", pages.last,
         pages.first);
  }
  return pages;
}

std::shared_ptr<const Document> read_printed(const input::Source& source, PageIndexes pages,
                                             engine::ReadOptions options, const Context& context) {
  if (source.kind == input::Kind::text) {
    fail(ErrorCode::unsupported,
         "{} is plain text, not a PDF, an image or an Office file; read_document reads it", source.name);
  }
  if (pages.first > 0 || pages.last < limits::kPages) options.pages = {{pages.first + 1, pages.last + 1}};
  options.printed = true;
  return context.engine.read(source, options, context.control);
}

void add_notice(Json& result, std::string_view kind, std::string_view message) {
  result["notices"].push_back({{"kind", kind}, {"message", message}});
}

void state_cut(Json& result, int next_page_index, std::string_view reason) {
  result["truncated"] = true;
  result["next_page_index"] = std::min(next_page_index, result.value("next_page_index", next_page_index));
  add_notice(result, "cut", reason);
}

void state_gaps(Json& result, const Document& document, std::string_view prefix) {
  const auto add = [&](const Notice& notice) {
    add_notice(result, name_of(notice.kind), fmt::format("{}{}", prefix, notice.message));
  };
  for (const Notice& notice : document.notices) add(notice);
  if (document.pages.empty()) {
    add_notice(result, "info",
               fmt::format("No such page: page indexes run from 0 to {}.", document.page_count - 1));
  }

  std::optional<int> first_pending;
  std::map<std::string_view, std::size_t> places;  // One entry serves all the pages with the same message.
  for (const Page& page : document.pages) {
    for (const Notice& notice : page.notices) {
      if (notice.kind == Notice::Kind::pending) {
        if (!first_pending) first_pending = page.number - 1;
        continue;
      }
      const auto [place, is_new] = places.try_emplace(notice.message, result["notices"].size());
      if (is_new) add(notice);
      result["notices"][place->second]["pages"].push_back(page.number - 1);
    }
  }
  if (first_pending) {
    state_cut(result, *first_pending, "Time ran out before every page was read. Repeat the call to go on.");
  }
}

std::string marked_text(const Block& block) {
  const std::string_view marker = render::spoken_marker(block);
  return fmt::format("{}{}{}", marker, marker.empty() ? "" : " ", render::unstyled(block.text));
}

Parameter page_parameter(std::string name, std::string description) {
  return {.name = std::move(name),
          .type = Parameter::Type::integer,
          .description = std::move(description),
          .minimum = 0};
}

}  // namespace bifolio::tools
