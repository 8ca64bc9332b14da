"""Small steps of writing USD. PhysX's schemas come only with Isaac Sim, so they go by name."""

from collections.abc import Iterable
from typing import Any

from pxr import Gf, Sdf, Tf, Usd, UsdGeom, UsdPhysics, UsdShade

ROOT = "/World"
_TYPES = {
    bool: Sdf.ValueTypeNames.Bool,
    float: Sdf.ValueTypeNames.Float,
    int: Sdf.ValueTypeNames.UInt,
    str: Sdf.ValueTypeNames.Token,
}


def new_stage() -> Any:
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, UsdGeom.Tokens.z)
    UsdGeom.SetStageMetersPerUnit(stage, 1.0)
    UsdPhysics.SetStageKilogramsPerUnit(stage, 1.0)
    stage.SetDefaultPrim(UsdGeom.Xform.Define(stage, ROOT).GetPrim())
    return stage


def define(stage: Any, schema: Any, parent: str, name: str) -> Any:
    """Names that USD cannot spell are changed, and kept apart by a number."""
    path = wanted = f"{parent}/{Tf.MakeValidIdentifier(name)}"
    number = 1
    while stage.GetPrimAtPath(path):
        path = f"{wanted}_{(number := number + 1)}"
    if not stage.GetPrimAtPath(parent):
        UsdGeom.Xform.Define(stage, parent)
    return schema.Define(stage, path)


def place(
    shape: Any,
    position: Iterable[float],
    quaternion: Iterable[float],
    scale: Iterable[float] = (1, 1, 1),
) -> None:
    """With the operations that Isaac Sim would otherwise put in their place."""
    double = UsdGeom.XformOp.PrecisionDouble
    shape.AddTranslateOp(double).Set(Gf.Vec3d(*position))
    shape.AddOrientOp(double).Set(Gf.Quatd(*quaternion))
    shape.AddScaleOp(double).Set(Gf.Vec3d(*scale))


def physx(prim: Any, schema: str, values: dict[str, bool | float | int | str]) -> None:
    prim.AddAppliedSchema(schema)
    for name, value in values.items():
        kind = Sdf.VariabilityUniform if isinstance(value, str) else Sdf.VariabilityVarying
        prim.CreateAttribute(name, _TYPES[type(value)], False, kind).Set(value)


def collide(prim: Any, friction: float, combined: str = "average") -> None:
    """Of the two surfaces' ways to combine friction, PhysX prefers max, then min."""
    stage, name = prim.GetStage(), Tf.MakeValidIdentifier(f"{combined}_{friction:.6g}")
    material = UsdShade.Material.Get(stage, f"{ROOT}/Materials/{name}")
    if not material:
        material = define(stage, UsdShade.Material, f"{ROOT}/Materials", name)
        surface = UsdPhysics.MaterialAPI.Apply(material.GetPrim())
        surface.CreateStaticFrictionAttr(friction)
        surface.CreateDynamicFrictionAttr(friction)
        surface.CreateRestitutionAttr(0.0)
        mode = "physxMaterial:frictionCombineMode"
        physx(material.GetPrim(), "PhysxMaterialAPI", {mode: combined})
    UsdPhysics.CollisionAPI.Apply(prim)
    UsdShade.MaterialBindingAPI.Apply(prim).Bind(material, materialPurpose="physics")
