#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "query/outline.h"
#include "query/selection.h"
#include "render/markdown.h"

namespace bifolio::query {

enum class Format : std::uint8_t { markdown, text, json, html, csv, chunks };

constexpr std::array<std::string_view, 6> kFormatNames{"markdown", "text", "json", "html", "csv", "chunks"};

Format format_named(std::string_view name);
// Such as ".md".
std::string_view extension_of(Format format);
// Whether the format has a place for notices. Where it has none, the caller must pass them on.
bool holds_notices(Format format);

// Explains an empty result.
Notice nothing_found(Format format);

struct Output {
  Format format = Format::markdown;
  render::TableStyle tables = render::TableStyle::automatic;
  std::string source;  // The name that JSON and chunks give.
};

// What the format shows of the document at an anchor that has been resolved.
Selection select(const Document& document, const Anchor& anchor, Format format);

std::string write(const Document& document, const Output& output);
std::string write(const Document& document, std::span<const Piece> pieces, const Output& output);
std::string write(std::span<const OutlineEntry> outline, const Output& output);

}  // namespace bifolio::query
