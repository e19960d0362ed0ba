#include "pdf/layers.h"

#include <algorithm>
#include <ranges>

#include "model/limits.h"

namespace bifolio::pdf {
namespace {

constexpr int kMostTerms = 256;  // In a visibility expression, which may refer to itself.

}  // namespace

Layers::Layers(const Object& catalog) {
  const Object properties = catalog["OCProperties"], defaults = properties["D"];
  exist_ = static_cast<bool>(properties);
  base_state_ = !defaults["BaseState"].is_name("OFF");
  for (const Object& group : defaults["ON"].items()) states_[group.identity()] = true;
  for (const Object& group : defaults["OFF"].items()) states_[group.identity()] = false;
}

bool Layers::is_on(const Object& group) const {
  if (const Object state = group["Usage"]["View"]["ViewState"]) return !state.is_name("OFF");
  const auto listed = states_.find(group.identity());
  return listed == states_.end() ? base_state_ : listed->second;
}

bool Layers::holds(const Object& expression, int& budget) const {
  if (!expression.is_array()) return is_on(expression);
  const std::vector<Object> terms = expression.items();
  if (terms.empty() || --budget < 0) return true;
  const auto operands = terms | std::views::drop(1);
  const auto is_true = [&](const Object& term) { return holds(term, budget); };
  if (terms[0].is_name("And")) return std::ranges::all_of(operands, is_true);
  return std::ranges::any_of(operands, is_true) != terms[0].is_name("Not");
}

bool Layers::hide(const Object& owner) const {
  const Object condition = owner["OC"];
  if (!condition) return false;
  if (!condition["Type"].is_name("OCMD")) return !is_on(condition);
  if (int budget = kMostTerms; const Object expression = condition["VE"]) return !holds(expression, budget);

  const Object named = condition["OCGs"], policy = condition["P"];
  std::vector<Object> groups = named.is_array() ? named.items() : std::vector{named};
  std::erase_if(groups, [](const Object& group) { return !group; });
  if (groups.empty()) return false;
  const auto on = std::ranges::count_if(groups, [&](const Object& group) { return is_on(group); });
  if (policy.is_name("AllOn")) return on < std::ssize(groups);
  if (policy.is_name("AnyOff")) return on == std::ssize(groups);
  return policy.is_name("AllOff") ? on > 0 : on == 0;
}

bool Layers::hide_a_form(const Object& resources, int depth) {
  const Object forms = resources["XObject"];
  if (!forms || depth > limits::kNesting) return false;
  if (const auto [known, is_new] = hidden_forms_.try_emplace(forms.identity()); !is_new) return known->second;
  const bool found = std::ranges::any_of(forms.items(), [&](const Object& form) {
    return form["Subtype"].is_name("Form") && (hide(form) || hide_a_form(form["Resources"], depth + 1));
  });
  return hidden_forms_[forms.identity()] = found;
}

}  // namespace bifolio::pdf
