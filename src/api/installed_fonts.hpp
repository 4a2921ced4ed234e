// How a drawing uses the installed fonts. The WebAssembly build has none.
#pragma once

#include "base/cancellation.hpp"
#include "scene/scene.hpp"
#include "sugi/fonts.hpp"

namespace sugi::api {

// Lets the set find installed families by name, until detachFonts().
void offerFamilies(const InstalledFonts& installed, text::FontSet& set);

// Gives each missing character of the scene a face, if one is installed.
void chooseSubstitutes(const scene::Scene& scene, const InstalledFonts& installed, Cancellation cancellation,
                       text::FontSet& set);

}  // namespace sugi::api
