// The languages that OCR reads. Most are read by the main recogniser; other scripts have one of their own.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bifolio {

constexpr std::string_view kAutomaticLanguage = "auto";

struct Language {
  std::string_view code;
  std::string_view aliases;  // Separated by spaces.
  std::string_view description;
  std::string_view recognizer;  // A catalogue name; empty for the main recogniser.
};

// Without "auto".
std::span<const Language> languages();

// By code or alias, in any case. Fails with `bad_argument`, in a message that begins "Unsupported language".
const Language& find_language(std::string_view name);

// As `find_language`, but gives the code, and also takes "auto". An empty name is "auto".
std::string canonical_language(std::string_view name);

}  // namespace bifolio
