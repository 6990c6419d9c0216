#include "common/collider.h"

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/KdTree>
#include <osgUtil/LineSegmentIntersector>

#include <stdexcept>

namespace {

class OpenSceneGraph final : public Collider {
  public:
    void build(const Scene &scene) override {
        const osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
        geometry->setVertexArray(scene.vertices);
        geometry->addPrimitiveSet(scene.indices);
        node->addDrawable(geometry);
        node->getBound();
        const osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
        node->accept(*builder);
        if (!geometry->getShape()) throw std::runtime_error("OpenSceneGraph built no KdTree");
    }

    double ray(const Probe &probe) override {
        const osg::Vec3d start = probe.from, end = start + osg::Vec3d(probe.direction) * probe.length;
        const osg::ref_ptr<osgUtil::LineSegmentIntersector> segment = new osgUtil::LineSegmentIntersector(start, end);
        segment->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
        osgUtil::IntersectionVisitor visitor(segment);
        node->accept(visitor);
        const auto &hits = segment->getIntersections();
        return hits.empty() ? missed : probe.length * hits.begin()->ratio;
    }

  private:
    osg::ref_ptr<osg::Geode> node = new osg::Geode;
};

} // namespace

std::unique_ptr<Collider> make_osg() {
    return std::make_unique<OpenSceneGraph>();
}
