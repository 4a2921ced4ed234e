#ifdef _WIN32
#define NOMINMAX 1
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// This one needs windows.h first.
#include <shellapi.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <thread>
#include <utility>

#include "cli/failure.hpp"
#include "cli/system.hpp"

namespace sugi::cli {
namespace {

namespace fs = std::filesystem;

// The handler of Ctrl-C can reach only globals. Writes share the lock, and the handler waits for them.
SRWLOCK writesUnderWay = SRWLOCK_INIT;

BOOL WINAPI awaitWrites(DWORD /*event*/) {
  AcquireSRWLockExclusive(&writesUnderWay);
  return FALSE;
}

fs::path nativePath(const std::string& path) { return std::u8string(path.begin(), path.end()); }

std::string utf8Path(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

bool putAll(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

// ReplaceFile keeps the earlier file's access control list and streams.
bool moveOver(const fs::path& from, const fs::path& to) {
  std::error_code ignored;
  if (!fs::exists(to, ignored)) return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  return ReplaceFileW(to.c_str(), from.c_str(), nullptr, 0, nullptr, nullptr) != 0;
}

bool isStandardOutput(const std::string& name) { return name == kStandardStream || name == "/dev/stdout"; }

bool isDevice(const std::string& name) {
  return _stricmp(name.c_str(), "nul") == 0 || name.starts_with("\\\\.\\");
}

// These return the cause of a failure, or nothing.

std::string putContents(std::FILE* file, const Contents& contents) {
  const int fault = contents([file](std::string_view part) {
    return putAll(file, part) ? 0 : errno != 0 ? errno : EIO;
  });
  return fault == 0 ? "" : std::strerror(fault);
}

std::string putFile(const fs::path& path, const Contents& contents) {
  std::FILE* file = _wfopen(path.c_str(), L"wb");
  if (file == nullptr) return std::strerror(errno);
  const std::string cause = putContents(file, contents);
  return std::fclose(file) != 0 && cause.empty() ? std::strerror(errno) : cause;
}

std::string replaceFile(const fs::path& path, const Contents& contents) {
  static constinit std::atomic<unsigned> serial{0};
  const fs::path temporary = path.parent_path() / (".sugi-" + std::to_string(GetCurrentProcessId()) + "-" +
                                                   std::to_string(serial++));
  AcquireSRWLockShared(&writesUnderWay);
  std::string cause = putFile(temporary, contents);
  if (cause.empty() && !moveOver(temporary, path)) {
    cause = std::system_category().message(static_cast<int>(GetLastError()));
  }
  if (!cause.empty()) DeleteFileW(temporary.c_str());
  ReleaseSRWLockShared(&writesUnderWay);
  return cause;
}

std::string putPath(const std::string& name, const Contents& contents) {
  if (isStandardOutput(name)) return putContents(stdout, contents);
  fs::path path = nativePath(name);
  std::error_code ignored;
  if (fs::is_symlink(path, ignored)) path = fs::weakly_canonical(path, ignored);
  return isDevice(name) ? putFile(path, contents) : replaceFile(path, contents);
}

}  // namespace

std::vector<std::string> startProcess(int /*argc*/, char** /*argv*/) {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  SetConsoleCtrlHandler(awaitWrites, TRUE);

  // argv is in the system's code page, which cannot spell every file's name.
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 0; i < count; ++i) words.push_back(utf8Path(wide[i]));
  LocalFree(wide);
  return words;
}

void readInput(const std::string& path, std::int64_t most, std::string& bytes) {
  std::FILE* file = path == kStandardStream ? stdin : _wfopen(nativePath(path).c_str(), L"rb");
  if (file == nullptr) throw Failure{"can't open " + path + ": " + std::strerror(errno)};
  bytes.clear();
  char piece[1 << 14];
  while (std::cmp_less_equal(bytes.size(), most)) {
    const std::size_t count = std::fread(piece, 1, sizeof piece, file);
    if (count == 0) break;
    bytes.append(piece, count);
  }
  const int fault = std::ferror(file) != 0 ? errno : 0;
  if (file != stdin) std::fclose(file);
  if (fault != 0) throw Failure{"can't open " + path + ": " + std::strerror(fault)};
}

std::optional<std::string> readRegularFile(const std::string& path, std::int64_t most) {
  std::error_code ignored;
  if (path == kStandardStream || !fs::is_regular_file(nativePath(path), ignored)) return std::nullopt;
  std::string bytes;
  try {
    readInput(path, most, bytes);
  } catch (const Failure&) {
    bytes.clear();
  }
  return bytes;
}

std::string identityOf(const std::string& path) {
  const bool standard = path == kStandardStream;
  const HANDLE file = standard ? GetStdHandle(STD_INPUT_HANDLE)
                               : CreateFileW(nativePath(path).c_str(), 0,
                                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                             OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return "";
  BY_HANDLE_FILE_INFORMATION about{};
  const bool known = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about) != 0;
  if (!standard) CloseHandle(file);
  if (!known) return "";
  return std::to_string(about.dwVolumeSerialNumber) + ':' + std::to_string(about.nFileIndexHigh) + ':' +
         std::to_string(about.nFileIndexLow);
}

std::string placeOf(const std::string& path) {
  if (isStandardOutput(path) || isDevice(path)) return "";
  std::error_code ignored;
  std::wstring place = fs::weakly_canonical(fs::absolute(nativePath(path), ignored), ignored).native();
  CharLowerBuffW(place.data(), static_cast<DWORD>(place.size()));
  return utf8Path(place);
}

std::string resolved(const std::string& path) {
  std::error_code missing;
  const std::u8string text = fs::canonical(nativePath(path), missing).generic_u8string();
  return {text.begin(), text.end()};
}

void writeOutput(const std::string& path, const Contents& contents) {
  const std::string cause = putPath(path, contents);
  if (!cause.empty()) throw Failure{"can't write " + path + ": " + cause};
}

void printMessage(std::string_view text) { putAll(stderr, text); }

std::vector<FolderEntry> entriesIn(const std::string& folder) {
  std::vector<FolderEntry> entries;
  std::error_code fault;
  for (fs::directory_iterator entry(nativePath(folder), fault); !fault && entry != fs::directory_iterator();
       entry.increment(fault)) {
    std::error_code ignored;
    entries.push_back({utf8Path(entry->path().filename()), entry->is_directory(ignored)});
  }
  return entries;
}

FontFile mapFile(const std::string& path) {
  const HANDLE file = CreateFileW(nativePath(path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return {};
  LARGE_INTEGER size{};
  const HANDLE mapping = GetFileSizeEx(file, &size) != 0
                             ? CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr)
                             : nullptr;
  CloseHandle(file);
  if (mapping == nullptr) return {};
  const void* const start = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  if (start == nullptr) return {};
  return {{static_cast<const char*>(start), static_cast<std::size_t>(size.QuadPart)},
          {start, [](const void* mapped) { UnmapViewOfFile(mapped); }}};
}

std::vector<std::string> systemFontFolders() {
  std::vector<std::string> folders;
  if (const wchar_t* own = _wgetenv(L"LOCALAPPDATA"))
    folders.push_back(utf8Path(own) + "/Microsoft/Windows/Fonts");
  if (const wchar_t* windows = _wgetenv(L"SystemRoot")) folders.push_back(utf8Path(windows) + "/Fonts");
  return folders;
}

std::string programPath() {
  constexpr DWORD kLongestPath = 1 << 15;
  std::wstring program(kLongestPath, 0);
  program.resize(GetModuleFileNameW(nullptr, program.data(), kLongestPath));
  return resolved(utf8Path(program));
}

std::string cacheFolder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder == nullptr ? "" : utf8Path(folder);
}

// Symbolic links need privileges, so it may be a copy.
bool holdsProgram(const std::string& folder, std::string_view name) {
  constexpr std::int64_t kLargestProgram = 1 << 30;
  const std::optional<std::string> held =
      readRegularFile(folder + '/' + std::string(name) + ".exe", kLargestProgram);
  return held && !held->empty() && held == readRegularFile(programPath(), kLargestProgram);
}

void linkProgram(const std::string& folder, std::string_view name) {
  const std::string link = folder + '/' + std::string(name) + ".exe";
  std::error_code fault;
  fs::create_directories(nativePath(folder), fault);
  if (CreateHardLinkW(nativePath(link).c_str(), nativePath(programPath()).c_str(), nullptr) != 0) return;
  std::string bytes;
  readInput(programPath(), INT32_MAX, bytes);
  writeOutput(link, bytes);
}

bool inputIsTerminal() { return _isatty(_fileno(stdin)) != 0; }

bool messagesGoToTerminal() { return _isatty(_fileno(stderr)) != 0; }

int processorCount() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace sugi::cli
#endif
