#include "layout/math/scanned/symbol.h"

#include "layout/math/atom.h"
#include "model/scanned_math.h"
#include "model/unicode.h"

namespace bifolio::layout {

using tex::Role;

Role role_of(const Run& symbol) { return tex::role_of(tex::plain_letter(first_code_point(symbol.text)).c); }
bool is_radical(const Run& symbol) { return symbol.text == "√"; }
bool is_accent(const Run& symbol) { return !tex::accent_command(first_code_point(symbol.text)).empty(); }
bool is_bracket(const Run& symbol) {
  const Role role = role_of(symbol);
  return role == Role::open || role == Role::close || role == Role::fence;
}

bool is_bar(const Run& symbol) { return first_code_point(symbol.text) == kBarSymbol; }

bool is_stretchy(const Run& symbol) {
  constexpr float kTall = 1.3f;  // Ems.
  return is_radical(symbol) || role_of(symbol) == Role::big ||
         (is_bracket(symbol) && symbol.box.height() > kTall * symbol.size);
}

float axis_of(const Run& symbol) {
  return is_bar(symbol) || is_stretchy(symbol) ? symbol.box.center().y
                                               : symbol.baseline - kAxisHeight * symbol.size;
}

}  // namespace bifolio::layout
