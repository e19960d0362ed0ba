// LibreOffice runs once for each file, with a profile made for that run. So conversions can overlap, nothing
// carries over from one file to the next, and the user's own settings cannot weaken the ones below. Even
// with those it loads some linked pictures, such as a shape's fill, so the sandbox keeps users' files from
// it.
#include "office/legacy/libreoffice.h"

#include <array>
#include <cctype>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ranges>

#include <boost/hash2/md5.hpp>
#include <fmt/ranges.h>
#include <unistd.h>

#include "model/error.h"
#include "model/limits.h"
#include "office/legacy/confine.h"
#include "office/legacy/rtf.h"
#include "office/legacy/sandbox.h"
#include "office/refusals.h"
#include "office/text/decode.h"

namespace bifolio::office {
namespace {

namespace fs = std::filesystem;

struct Setting {
  std::string_view path, name, value;
};

constexpr auto kSettings = std::to_array<Setting>({
    {"Office.Common/Security/Scripting", "DisableMacrosExecution", "true"},
    {"Office.Common/Security/Scripting", "MacroSecurityLevel", "3"},
    {"Office.Common/Security/Scripting", "DisableActiveContent", "true"},
    {"Office.Common/Security/Scripting", "BlockUntrustedRefererLinks", "true"},
    {"Office.Calc/Content/Update", "Link", "1"},    // Never.
    {"Office.Writer/Content/Update", "Link", "0"},  // Never.
    {"Office.Common/Filter/PDF/Export", "UseTaggedPDF", "true"},
    {"Office.Common/Misc", "UseLocking", "false"},
    {"Office.Common/Misc", "UseOpenCL", "false"},
    {"Office.Java/VirtualMachine", "Enable", "false"},
    {"Setup/Office", "ooSetupInstCompleted", "true"},  // Spares copying templates into the profile.
});

// What LibreOffice reaches a network with: WebDAV for HTTP, then FTP, CMIS and the desktop's file service.
constexpr std::array kNetworkProviders{"3", "4", "4a", "12", "12a", "12b", "6", "43", "999"};

struct Application {
  std::string_view name, extension, ooxml_filter, html_filter;
};

Application application_for(Family family) {
  if (family == Family::sheets) return {"Calc", "xlsx", "Calc MS Excel 2007 XML", "HTML (StarCalc)"};
  if (family == Family::slides) return {"Impress", "pptx", "Impress MS PowerPoint 2007 XML"};
  return {"Writer", "docx", "MS Word 2007 XML", "HTML (StarWriter)"};
}

std::string profile_settings() {
  std::string xml = R"(<oor:items xmlns:oor="http://openoffice.org/2001/registry">)";
  const auto set = [&](std::string_view path, std::string_view name, std::string_view value) {
    xml += fmt::format(
        R"(<item oor:path="/org.openoffice.{}"><prop oor:name="{}" oor:op="fuse"><value>{}</value></prop></item>)",
        path, name, value);
  };
  for (const auto& [path, name, value] : kSettings) set(path, name, value);
  for (const char* number : kNetworkProviders)
    set(fmt::format("ucb.Configuration/ContentProviders/Local/SecondaryKeys/Office/ProviderData/Provider{}",
                    number),
        "URLTemplate", "disabled");
  return xml + "</oor:items>";
}

fs::path find_program(const Format& format) {
  const char* variable = std::getenv("PATH");
  const std::string folders =
      fmt::format("{}:/Applications/LibreOffice.app/Contents/MacOS", variable ? variable : "");
  for (const auto folder : std::views::split(folders, ':'))
    for (const char* name : {"soffice", "libreoffice"})
      if (const fs::path program = fs::path(std::string_view(folder)) / name;
          program.is_absolute() && access(program.c_str(), X_OK) == 0)
        return program;
  fail(ErrorCode::unavailable,
       "LibreOffice is needed to convert this {} file, and is not on PATH. Install it with `sudo apt-get "
       "install libreoffice-writer libreoffice-calc libreoffice-impress libreoffice-math`, or on macOS with "
       "`brew install --cask libreoffice`.",
       format.name);
}

fs::path installation_of(const fs::path& program) {
  const fs::path folder = fs::canonical(program).parent_path();
  return folder.filename() == "program" ? folder.parent_path() : folder;
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code failure;
  fs::create_directories(path.parent_path(), failure);
  if (failure || !(std::ofstream(path, std::ios::binary) << bytes << std::flush))
    refuse_temporary_folder(failure ? failure.value() : errno);
}

// LibreOffice names no cause when it runs out of room, and frees what it had written. It may even leave out a
// picture and carry on. So no outcome is trusted unless there is room for the few copies that it makes.
void require_room(const fs::path& folder, std::size_t document_bytes) {
  constexpr std::size_t kLeastBytes = 16 * limits::kMebibyte, kCopies = 4;
  if (fs::space(folder).available < kLeastBytes + kCopies * document_bytes) refuse_temporary_folder(ENOSPC);
}

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(file ? fs::file_size(path) : 0, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::string file_url(const fs::path& path) {
  std::string url = "file://";
  for (const unsigned char c : path.native())
    url += std::isalnum(c) || std::string_view("/-._~+").contains(c) ? std::string(1, c)
                                                                     : fmt::format("%{:02X}", c);
  return url;
}

// Whatever TMPDIR says, LibreOffice keeps a socket in /tmp, and leaves it there if it is killed. The name
// holds a hash of the profile's URL in UTF-16.
fs::path socket_of(std::string_view profile_url) {
  const std::u16string url(profile_url.begin(), profile_url.end());
  boost::hash2::md5_128 hash;
  hash.update(url.data(), url.size() * sizeof(char16_t));
  return fmt::format("/tmp/OSL_PIPE_{}_SingleOfficeIPC_{:x}", getuid(), fmt::join(hash.result(), ""));
}

}  // namespace

std::string convert(std::string_view bytes, const Format& format, Target target, Confinement confinement) {
  const fs::path program = find_program(format);
  if (confinement == Confinement::required && !can_confine())
    fail(
        ErrorCode::unavailable,
        "This {} file needs LibreOffice, which cannot be kept from local files on a system without Landlock. "
        "If this machine holds nothing private, set BIFOLIO_UNCONFINED=1.",
        format.name);
  const Application application = application_for(format.family);
  Sandbox sandbox;
  const fs::path& folder = sandbox.folder();
  const std::string input = "document." + format.name;
  if (format.family == Family::text)
    write_file(folder / input, decode_text(bytes).utf8);
  else if (format.name == "rtf")
    write_file(folder / input, checked_rtf(bytes));
  else
    write_file(folder / input, bytes);
  write_file(folder / "profile/user/registrymodifications.xcu", profile_settings());
  const std::string profile = file_url(folder / "profile");
  sandbox.expect_stray(socket_of(profile));

  const std::string_view extension = target == Target::pdf ? "pdf" : application.extension;
  std::vector<std::string> command{program, "-env:UserInstallation=" + profile, "--headless", "--norestore",
                                   "--nolockcheck"};
  if (format.family == Family::text) command.emplace_back("--infilter=Text (encoded):UTF8");
  if (format.name == "html") command.push_back(fmt::format("--infilter={}", application.html_filter));
  command.append_range(std::to_array<std::string>(
      {"--convert-to",
       target == Target::pdf ? "pdf" : fmt::format("{}:{}", extension, application.ooxml_filter), "--outdir",
       folder / "out", folder / input}));
  if (!sandbox.run(command, installation_of(program), limits::kConversionTime))
    fail(ErrorCode::timeout, "LibreOffice did not convert the file within {} seconds.",
         limits::kConversionTime.count());

  require_room(folder, bytes.size());
  std::string result = read_file(folder / fmt::format("out/document.{}", extension));
  if (!result.empty()) return result;
  if (format.encrypted) refuse_password();
  fail(ErrorCode::damaged,
       "LibreOffice could not convert this {} file. The file is damaged, or LibreOffice {} is not installed.",
       format.name, application.name);
}

}  // namespace bifolio::office
