#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/text.h"

namespace bifolio::render {

// Where a text stands decides what in it could be taken for syntax.
struct Setting {
  enum class Place : std::uint8_t { paragraph, heading, cell };

  Place place = Place::paragraph;
  bool starts_line = true;
  bool already_bold = false;
  std::string_view line_prefix;  // After a line break: a list item's indent or a quotation's "> ".
};

// Writes the text so that a Markdown parser gives back its characters and styles, and nothing else.
void append_markdown(std::string& out, const Text& text, const Setting& setting = {});

// A document's words within a line of our own.
std::string inert(std::string_view text);
std::string inert(const Text& text);

// For a name that has to be copied, such as a path, where a backslash would be taken for part of it.
std::string code_span(std::string_view text);

// TeX on one line, spaced where Markdown would see a tag or a link in it.
std::string inert_tex(std::string_view tex);

// A run of backticks, at least this long, that the text does not hold.
std::string backticks_for(std::string_view text, std::size_t at_least);

}  // namespace bifolio::render
