// Images within the document, since a browser loads no others for an SVG in an <img>. Each is defined once.
#pragma once

#include <string>
#include <vector>

#include "base/cancellation.hpp"
#include "base/image_info.hpp"
#include "render/buffer.hpp"
#include "scene/scene.hpp"

namespace sugi::render::svg {

class EmbeddedImages {
 public:
  EmbeddedImages(const scene::Scene& scene, Cancellation& cancellation);

  void writeDefinitions(Cancellation& cancellation, Buffer& out) const;

  // Shows one of Scene::images, whose box is given in the document's coordinates.
  void writeUse(int image, const Box& box, Buffer& out) const;

 private:
  struct File {
    std::string_view bytes;
    ImageInfo info;
    std::string id;
  };

  std::vector<File> files_;
  std::vector<int> fileOfImage_;
};

}  // namespace sugi::render::svg
