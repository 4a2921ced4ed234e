#include "includes/project/harmless_flags.hpp"

#include <algorithm>
#include <string>

#include "base/ascii.hpp"

namespace sugi::includes {
namespace {

// A final star stands for any ending. Each -f and -m may also be spelled -fno- and -mno-.
constexpr std::string_view kHarmless =
    "-std=* -stdlib=* --target=* -O -O0 -O1 -O2 -O3 -Os -Oz -Og -Ofast -pthread -undef -nostdinc -nostdinc++ "
    "-nostdlibinc -nobuiltininc "
    "-fopenmp -fopenmp=* -fopenmp-simd -fopenmp-version=* -fopenacc -fexceptions -fcxx-exceptions -frtti "
    "-fPIC "
    "-fpic -fPIE -fpie -ffast-math -ffinite-math-only -fmath-errno -funsafe-math-optimizations -fsigned-char "
    "-funsigned-char -fshort-wchar -fshort-enums -ffreestanding -fhosted -fbuiltin -finline -fgnu89-inline "
    "-fchar8_t -fcoroutines -fcoroutines-ts -fconcepts -fsized-deallocation -faligned-new "
    "-fthreadsafe-statics "
    "-fstack-protector* -fsanitize=* -fcf-protection* -fms-extensions -fms-compatibility* -fblocks "
    "-fobjc-arc "
    "-fgnu-tm "
    "-march=* -mcpu=* -mtune=* -mmcu=* -mabi=* -mfpu=* -mfloat-abi=* -mfpmath=* -mcmodel=* -m16 -m32 -m64 "
    "-mx32 "
    "-mthumb -marm -msoft-float -mhard-float -mbig-endian -mlittle-endian -mgeneral-regs-only -mmmx -m3dnow* "
    "-msse* -mssse3 -mavx* -mamx-* -mfma -mfma4 -mxop -mf16c -mbmi -mbmi2 -mpopcnt -mlzcnt -mabm -maes "
    "-mvaes "
    "-mpclmul -mvpclmulqdq -msha -mgfni -madx -mrdrnd -mrdseed -mcrc32 -mcx16 -mmovbe -mxsave* -mrtm "
    "-mprfchw "
    "-mcrc -mcrypto -msve-vector-bits=* -mfp16-format=* -maltivec -mvsx -mpower* -mzvector -mvx -mmsa -mlsx "
    "-mlasx -msimd128 -matomics -municode -mthreads -mmacos-version-min=* -mmacosx-version-min=* "
    "-mios-version-min=* -miphoneos-version-min=*";

// No slash, so no value is a path.
bool isPlain(std::string_view word) {
  return std::all_of(word.begin(), word.end(), [](char c) {
    return ascii::isLetter(c) || ascii::isDigit(c) ||
           std::string_view("-+_=.,:").find(c) != std::string_view::npos;
  });
}

}  // namespace

bool isCompilerDriver(std::string_view name) {
  for (const std::string_view ending : {".exe", "-posix", "-win32"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  name = name.substr(0, name.find_last_not_of("0123456789.-") + 1);
  return isPlain(name) &&
         ascii::isOneOf(name.substr(name.rfind('-') + 1), {"gcc", "g++", "cc", "c++", "clang", "clang++"});
}

bool isHarmless(std::string_view flag) {
  std::string positive(flag);
  if (flag.starts_with("-fno-") || flag.starts_with("-mno-")) positive.erase(2, 3);
  for (std::string_view list = kHarmless; !list.empty();) {
    const std::string_view entry = ascii::takeUntil(list, " ");
    if (entry.ends_with('*') ? positive.starts_with(entry.substr(0, entry.size() - 1)) : positive == entry)
      return isPlain(flag);
  }
  return false;
}

}  // namespace sugi::includes
