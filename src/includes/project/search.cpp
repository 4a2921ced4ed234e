#include "includes/project/search.hpp"

#include <algorithm>
#include <tuple>

#include "base/diagnostics.hpp"
#include "base/utf8.hpp"
#include "includes/paths.hpp"

namespace sugi::includes {
namespace {

// A project's own "util/time.h" must not be taken for <time.h>.
constexpr std::string_view kStandardCHeaders =
    " aio alloca assert complex cpio ctype dirent direct dlfcn elf endian err errno error fcntl features"
    " fenv float fnmatch getopt glob grp iconv intrin inttypes io iso646 langinfo libgen limits link"
    " locale malloc math memory netdb paths poll process pthread pwd regex sched search semaphore setjmp"
    " signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings syslog tar"
    " termios tgmath threads time uchar unistd utime wchar wctype windows net/if netinet/in netinet/tcp"
    " arpa/inet ";
constexpr std::string_view kStandardCxxHeaders =
    " algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts"
    " coroutine deque exception execution expected filesystem format functional future generator iterator"
    " latch limits list locale map memory mutex new numbers numeric optional print queue random ranges"
    " ratio regex semaphore set span stack stacktrace string thread tuple utility variant vector version ";

}  // namespace

bool isStandardHeader(std::string_view name) {
  if (name.starts_with("sys/")) return true;
  const bool isC = name.ends_with(".h");
  std::string word = " ";
  (word += name.substr(0, name.size() - (isC ? 2 : 0))) += ' ';
  return (isC ? kStandardCHeaders : kStandardCxxHeaders).find(word) != std::string_view::npos;
}

bool SearchPath::covers(std::string_view path) const {
  return std::any_of(folders.begin(), folders.begin() + static_cast<ptrdiff_t>(firstSystem),
                     [&](std::string_view folder) { return isInside(path, folder); });
}

const SearchPath& HeaderSearch::searchPathFor(const CompilerFlags& flags, bool byEnding,
                                              const std::vector<std::string>& cpath,
                                              const std::vector<std::string>& ofCompiler) {
  using Folders = std::vector<std::string_view>;
  const auto add = [&](Folders& kept, const std::vector<std::string>& given, const Folders& shunned) {
    for (const std::string& path : given) {
      const std::string_view folder = sources_.findFolder(path);
      const auto isIn = [&](const Folders& list) {
        return std::find(list.begin(), list.end(), folder) != list.end();
      };
      if (!folder.empty() && !isIn(kept) && !isIn(shunned)) kept.push_back(folder);
    }
  };
  // A folder that is named both ways keeps its place among the system's.
  Folders system;
  Folders angle;
  SearchPath path;
  add(system, flags.system, {});
  const size_t named = system.size();
  add(system, ofCompiler, {});
  const size_t beforeAfter = system.size();
  add(system, flags.after, {});
  for (const auto* given : {&flags.angle, &flags.lateAngle, &cpath}) add(angle, *given, system);
  add(path.folders, flags.quote, system);
  path.firstAngle = path.folders.size();
  path.firstSystem = path.firstAngle + angle.size();
  path.folders.insert(path.folders.end(), angle.begin(), angle.end());
  path.folders.insert(path.folders.end(), system.begin(), system.end());
  path.firstOfCompiler = path.firstSystem + named;
  path.firstAfter = path.firstSystem + beforeAfter;
  path.besideIncluder = flags.searchesBesideIncluder;
  path.byEnding = byEnding;

  std::string key = {byEnding ? '+' : '-', path.besideIncluder ? '+' : '-'};
  for (const size_t first : {path.firstAngle, path.firstSystem, path.firstOfCompiler, path.firstAfter})
    (key += std::to_string(first)) += ' ';
  for (const std::string_view folder : path.folders) (key += '\0') += folder;
  return searchPaths_.get(key, [&] { return path; });
}

size_t HeaderSearch::QuestionHash::operator()(const Question& question) const {
  const std::hash<std::string_view> hash;
  return hash(question.name) * 31 + hash(question.folder) + std::hash<const void*>()(question.path);
}

const Lookup& HeaderSearch::find(const SearchPath& path, const Location& includer, const HeaderName& header,
                                 bool next) {
  const size_t first = header.angled ? path.firstAngle : 0;
  const bool folderMatters = !header.angled || path.byEnding;
  const Question question{&path,
                          folderMatters ? includer.folder : std::string_view(),
                          next ? includer.next : first,
                          header.angled,
                          next,
                          includer.system,
                          header.name};
  return lookups_.get(question, [&] { return answer(question); });
}

Lookup HeaderSearch::answer(const Question& question) {
  Lookup lookup{search(question, question.name), nullptr, question.name, {}};
  Location& location = lookup.location;
  if (location.file == nullptr) {
    // As it would be written on Windows, or in Latin-1.
    const std::string respelled = utf8::repaired(withForwardSlashes(question.name));
    if (respelled != question.name) location = search(question, respelled);
  }
  if (location.file == nullptr && question.path->byEnding && !question.next && !question.inSystemHeader) {
    location = findByEnding(question, lookup.doubt);
  }
  if (location.file == nullptr && looksLikeOwnHeader(question))
    lookup.doubt = "cannot find " + sugi::quoted(question.name);
  lookup.node =
      location.file == nullptr || location.system ? &sources_.systemHeader(question.name) : location.file;
  return lookup;
}

Location HeaderSearch::search(const Question& question, const std::string& name) {
  if (isAbsolute(name)) return locate(name, 0, question.inSystemHeader);
  if (!question.angled && !question.next && question.path->besideIncluder) {
    const Location beside = locate(joinPath(question.folder, name), 0, question.inSystemHeader);
    if (beside.file != nullptr) return beside;
  }
  const SearchPath& path = *question.path;
  for (size_t i = question.first; i < path.folders.size(); ++i) {
    Location found = locate(joinPath(path.folders[i], name), i + 1, i >= path.firstSystem);
    if (found.file == nullptr) continue;
    // A project that is installed in the compiler's folders is still the project.
    if (i >= path.firstOfCompiler && i < path.firstAfter && !found.file->outside &&
        !isInside(path.folders[i], sources_.root())) {
      found.system = false;
    }
    return found;
  }
  return {};
}

Location HeaderSearch::locate(const std::string& path, size_t next, bool system) {
  SourceFile* file = sources_.find(path);
  if (file == nullptr) return {};
  return {file, sources_.findFolder(folderOf(path)), next, system};
}

// Of the files whose path ends in the name, takes the one nearest to the includer.
Location HeaderSearch::findByEnding(const Question& question, std::string& doubt) {
  const std::string tidy = tidyPath(utf8::repaired(withForwardSlashes(question.name)));
  std::string_view ending = tidy;
  while (ending.starts_with("../")) ending.remove_prefix(3);
  const bool isStandard = isStandardHeader(ending);
  if (isStandard && question.angled) return {};

  const std::string includer = joinPath(question.folder, "");
  const auto merit = [&](std::string_view path) {
    const std::string_view base = path.substr(0, path.size() - ending.size());
    return std::tuple(!sources_.isExcluded(path), sharedFolderLength(base, includer),
                      base.ends_with("/include/"), -std::count(base.begin(), base.end(), '/'));
  };
  std::string_view best;
  std::string_view rival;
  for (const std::string_view path : filesNamed(nameOf(ending))) {
    if (!hasEnding(path, ending)) continue;
    if (best.empty() || merit(path) > merit(best)) {
      best = path;
      rival = {};
    } else if (rival.empty() && merit(path) == merit(best)) {
      rival = path;
    }
  }
  if (best.empty()) return {};
  const Location location = locate(std::string(best), 0, false);
  if (!rival.empty() && sources_.find(std::string(rival)) != location.file) {
    doubt = sugi::quoted(question.name) + " is taken to be " +
            std::string(relativeTo(best, sources_.root())) + ", but could be " +
            std::string(relativeTo(rival, sources_.root())) + "; -I or -p would decide";
  }
  return location;
}

// Without the compiler's own folders, most names in brackets are rightly missing.
bool HeaderSearch::looksLikeOwnHeader(const Question& question) {
  if (isStandardHeader(question.name) || question.next) return false;
  if (!question.angled) return true;
  const size_t slash = question.name.find('/');
  const SearchPath& path = *question.path;
  for (size_t i = path.firstAngle; i < path.firstSystem && slash != std::string::npos; ++i) {
    if (!sources_.findFolder(joinPath(path.folders[i], question.name.substr(0, slash))).empty()) return true;
  }
  return false;
}

std::span<const std::string_view> HeaderSearch::filesNamed(const std::string& name) {
  const std::lock_guard lock(indexMutex_);
  if (byName_.empty()) {
    for (const std::string& path : sources_.list(sources_.root())) byName_[nameOf(path)].push_back(path);
  }
  const auto found = byName_.find(name);
  return found == byName_.end() ? std::span<const std::string_view>() : found->second;
}

}  // namespace sugi::includes
