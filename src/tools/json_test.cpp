#include "tools/json.h"

#include <gtest/gtest.h>

namespace bifolio::tools {
namespace {

TEST(ParseJson, AgreesWithTheLibraryAroundLongStrings) {
  const std::string a(5000, 'a'), b(6000, 'b');
  for (const std::string& text :
       {'"' + a + '"', R"({"x":"\\","y":["\"[",")" + a + R"(",""],"z":")" + b + R"("})",
        R"({")" + a + R"(" : ")" + b + R"(","k":1,"k":")" + a + R"("})", R"([")" + a + R"(\/é"])"}) {
    EXPECT_EQ(parse_json(text), Json::parse(text));
  }
}

TEST(ParseJson, RefusesWhatIsMalformedOrOutOfBounds) {
  const std::string long_text(5000, 'a');
  Json many = Json::array();
  many[kRequestValues + 1] = 0;
  for (const std::string& text :
       {std::string(), '"' + long_text, '"' + long_text + "\n\"", '"' + long_text + "\"x",
        std::string(300, '[') + std::string(300, ']'), many.dump()}) {
    EXPECT_FALSE(parse_json(text).has_value());
  }
}

}  // namespace
}  // namespace bifolio::tools
