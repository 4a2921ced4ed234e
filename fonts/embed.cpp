// Runs at build time and turns the fonts into the C++ tables that src/text/builtin_faces.hpp declares.
// Usage: embed METRICS.cpp FILES.cpp FONT...

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Numbers = std::vector<int>;

constexpr int kFirstCharacter = ' ';
constexpr int kLastCharacter = 0x1ffff;
constexpr int kLastKerned = 0x2122;  // the few later pairs are not worth their table entries
constexpr int kUnitsPerEm = 2048;
constexpr const char* kPrologue = "#include \"text/builtin_faces.hpp\"\n\nnamespace sugi::text {\n\n";
constexpr const char* kEpilogue = "};\n\n}  // namespace sugi::text\n";

void require(bool condition, const std::string& otherwise) {
  if (!condition) throw std::runtime_error(otherwise);
}

std::string readFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "rb");
  require(file != nullptr, "cannot read " + path);
  std::string bytes;
  char block[4096];
  while (const std::size_t count = std::fread(block, 1, sizeof block, file)) bytes.append(block, count);
  std::fclose(file);
  return bytes;
}

void writeFile(const std::string& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  require(file != nullptr, "cannot write " + path);
  const bool complete = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  require(std::fclose(file) == 0 && complete, "cannot write " + path);
}

// The position of `value` among the distinct values seen so far, which must fit a byte.
template <class Value>
int classOf(const Value& value, std::vector<Value>& seen) {
  const auto position = static_cast<int>(std::find(seen.begin(), seen.end(), value) - seen.begin());
  if (position == static_cast<int>(seen.size())) seen.push_back(value);
  require(position < 256, "too many kinds of kerning");
  return position;
}

struct Tables {
  Numbers runStarts, runIndexes, advances, kernRows, kernColumns, kerns, kernValues;
  int columnCount = 0;
};

void addKerning(const stbtt_fontinfo& font, const Numbers& glyphs, Tables& tables) {
  std::vector<stbtt_kerningentry> pairs(stbtt_GetKerningTableLength(&font));
  stbtt_GetKerningTable(&font, pairs.data(), static_cast<int>(pairs.size()));
  std::vector<Numbers> rows;
  for (const int left : glyphs) {
    Numbers row(glyphs.size());
    for (const stbtt_kerningentry& pair : pairs) {
      if (pair.glyph1 != left) continue;
      for (std::size_t right = 0; right < glyphs.size(); ++right) {
        if (glyphs[right] == pair.glyph2) row[right] = pair.advance;
      }
    }
    tables.kernRows.push_back(classOf(row, rows));
  }
  std::vector<Numbers> columns;
  for (std::size_t right = 0; right < glyphs.size(); ++right) {
    Numbers column;
    for (const Numbers& row : rows) column.push_back(row[right]);
    tables.kernColumns.push_back(classOf(column, columns));
  }
  tables.columnCount = static_cast<int>(columns.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const Numbers& column : columns) tables.kerns.push_back(classOf(column[row], tables.kernValues));
  }
}

Tables tabulate(const std::string& file) {
  stbtt_fontinfo font;
  require(stbtt_InitFont(&font, reinterpret_cast<const unsigned char*>(file.data()), 0) != 0, "not a font");
  require(stbtt_ScaleForMappingEmToPixels(&font, kUnitsPerEm) == 1, "the em must be 2048 units");
  Tables tables;
  Numbers kerned;
  int previous = 0;
  for (int character = kFirstCharacter; character <= kLastCharacter; ++character) {
    const int glyph = stbtt_FindGlyphIndex(&font, character);
    require(glyph != 0 || character > '~', "the font must have all of ASCII");
    if (glyph == 0) continue;
    if (character != previous + 1) {
      tables.runStarts.push_back(character);
      tables.runIndexes.push_back(static_cast<int>(tables.advances.size()));
    }
    previous = character;
    stbtt_GetGlyphHMetrics(&font, glyph, &tables.advances.emplace_back(), nullptr);
    if (character <= kLastKerned && font.kern != 0) kerned.push_back(glyph);
  }
  tables.runIndexes.push_back(static_cast<int>(tables.advances.size()));
  addKerning(font, kerned, tables);
  return tables;
}

// Faces often have equal arrays, which are then defined once.
class ArrayDefinitions {
 public:
  std::string nameOf(const std::string& type, const Numbers& numbers) {
    if (numbers.empty()) return "nullptr";
    const auto [entry, isNew] = names_.try_emplace({type, numbers}, "kArray" + std::to_string(names_.size()));
    if (isNew) {
      text_ += "static const " + type + " " + entry->second + "[] = {";
      for (const int number : numbers) text_ += std::to_string(number) + ",";
      text_ += "};\n";
    }
    return entry->second;
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::map<std::pair<std::string, Numbers>, std::string> names_;
  std::string text_;
};

std::string metricsSource(const std::vector<std::string>& files) {
  ArrayDefinitions arrays;
  std::string faces;
  for (const std::string& file : files) {
    const Tables tables = tabulate(file);
    const std::string fields[] = {
        std::to_string(tables.runStarts.size()),
        arrays.nameOf("char32_t", tables.runStarts),
        arrays.nameOf("std::uint16_t", tables.runIndexes),
        arrays.nameOf("std::uint16_t", tables.advances),
        std::to_string(tables.kernRows.size()),
        arrays.nameOf("std::uint8_t", tables.kernRows),
        arrays.nameOf("std::uint8_t", tables.kernColumns),
        std::to_string(tables.columnCount),
        arrays.nameOf("std::uint8_t", tables.kerns),
        arrays.nameOf("std::int16_t", tables.kernValues),
    };
    faces += "{";
    for (const std::string& field : fields) faces += field + ",";
    faces += "},\n";
  }
  return kPrologue + arrays.text() + "constinit const FaceMetrics kFaceMetrics[] = {\n" + faces + kEpilogue;
}

// A string literal compiles far faster than a list of numbers.
std::string filesSource(const std::vector<std::string>& files) {
  std::string text = kPrologue + std::string("constinit const std::string_view kFaceFiles[] = {\n");
  for (const std::string& file : files) {
    text += "{\"";
    for (const unsigned char byte : file) {
      text += '\\';
      for (const int shift : {6, 3, 0}) text += static_cast<char>('0' + ((byte >> shift) & 7));
    }
    text += "\", " + std::to_string(file.size()) + "},\n";
  }
  return text + kEpilogue;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    require(argc > 3, "usage: embed METRICS.cpp FILES.cpp FONT...");
    std::vector<std::string> files;
    for (int i = 3; i < argc; ++i) files.push_back(readFile(argv[i]));
    writeFile(argv[1], metricsSource(files));
    writeFile(argv[2], filesSource(files));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "embed: %s\n", error.what());
    return 1;
  }
}
