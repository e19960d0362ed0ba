#include "office/format.h"

#include <filesystem>

#include "model/error.h"
#include "model/unicode.h"
#include "office/legacy/compound_file.h"
#include "office/ooxml/part.h"
#include "office/refusals.h"

namespace bifolio::office {
namespace {

constexpr std::size_t kHeadBytes = 8192;  // Enough to reach the root element of any XML file.

[[noreturn]] void refuse_container(std::string_view kind) {
  fail(ErrorCode::unsupported,
       "The file is {}, but not a Word, Excel, PowerPoint or OpenDocument text, sheet or presentation.",
       kind);
}

std::optional<Format> open_document_format(std::string_view text, std::string_view prefix) {
  constexpr std::string_view kType = "application/vnd.oasis.opendocument.";
  const std::size_t found = text.find(kType);
  if (found == text.npos) return {};
  text.remove_prefix(found + kType.size());
  if (text.starts_with("text")) return Format{fmt::format("{}odt", prefix), Family::word};
  if (text.starts_with("spreadsheet")) return Format{fmt::format("{}ods", prefix), Family::sheets};
  if (text.starts_with("presentation")) return Format{fmt::format("{}odp", prefix), Family::slides};
  return {};
}

Format identify_zip(std::string_view bytes) {
  Archive archive(bytes);
  if (const Part main = Part(archive).by_type("officeDocument")) {
    const std::string types = archive.has("[Content_Types].xml") ? archive.read("[Content_Types].xml") : "";
    if (main.name().ends_with("workbook.bin")) return {"xlsb", Family::sheets};
    if (types.contains("ms-excel.sheet.macroEnabled.main")) return {"xlsm", Family::sheets, true};
    if (main.by_type("worksheet") || main.by_type("chartsheet") || main.name().starts_with("xl/"))
      return {"xlsx", Family::sheets, true};
    if (main.by_type("slideMaster") || main.name().starts_with("ppt/")) return {"pptx", Family::slides, true};
    if (types.contains("wordprocessingml") || main.name().starts_with("word/"))
      return {"docx", Family::word, true};
  } else if (archive.has("META-INF/manifest.xml")) {
    const std::string manifest = archive.read("META-INF/manifest.xml");
    if (manifest.contains("encryption-data")) refuse_password();
    const auto format =
        open_document_format(archive.has("mimetype") ? archive.read("mimetype") : manifest, "");
    if (format) return *format;
  } else if (archive.has("[Content_Types].xml") && archive.read("[Content_Types].xml").contains("ml.")) {
    refuse_truncated();
  }
  refuse_container("a ZIP archive");
}

Format identify_compound(std::string_view bytes) {
  const CompoundFile file(bytes);
  if (file.has("encryptedpackage")) refuse_password();
  if (file.has("worddocument")) {
    constexpr std::size_t kFlags = 10;
    constexpr std::uint32_t kEncrypted = 0x100;
    if (little_endian(file.head("worddocument"), kFlags, 2) & kEncrypted) refuse_password();
    return {"doc", Family::word};
  }
  if (file.has("powerpoint document")) {
    constexpr std::size_t kToken = 12;
    constexpr std::uint32_t kEncrypted = 0xF3D1C4DF;
    if (little_endian(file.head("current user"), kToken, 4) == kEncrypted) refuse_password();
    return {"ppt", Family::slides};
  }
  if (file.has("workbook") || file.has("book")) {
    constexpr std::uint32_t kFilePassword = 0x2F;
    const std::string_view records = file.head(file.has("workbook") ? "workbook" : "book");
    Format format{"xls", Family::sheets};
    for (std::size_t at = 0; at < records.size(); at += 4 + little_endian(records, at + 2, 2))
      format.encrypted |= little_endian(records, at, 2) == kFilePassword;
    return format;
  }
  refuse_container("an OLE compound file");
}

// Office documents that are written as markup. Report tools often give HTML the name of an Office file.
std::optional<Format> markup_format(std::string_view head, std::string_view extension) {
  if (!head.starts_with('<') || head.contains("<pkg:package")) return {};
  if (head.contains("<office:document ")) return open_document_format(head, "f");
  if (head.contains("<w:wordDocument")) return Format{"xml", Family::word};
  if (head.contains("<Workbook") && head.contains("urn:schemas-microsoft-com:office:spreadsheet"))
    return Format{"xml", Family::sheets};
  if (extension == "doc") return Format{"html", Family::word};
  if (extension == "xls") return Format{"html", Family::sheets};
  return {};
}

}  // namespace

std::string extension_of(std::string_view name) {
  const std::string extension = lower_case(std::filesystem::path(name).extension().native());
  return extension.empty() ? "" : extension.substr(1);
}

Format identify(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6")) return identify_zip(bytes);
  if (bytes.starts_with(CompoundFile::kSignature)) return identify_compound(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  const std::string_view head = trimmed(bytes.substr(0, kHeadBytes));
  if (head.starts_with("{\\rtf")) return {"rtf", Family::word};
  return markup_format(head, extension_of(name)).value_or(Format{"txt"});
}

}  // namespace bifolio::office
