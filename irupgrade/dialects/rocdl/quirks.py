"""What the core has to know of the rocdl dialect, and its schema does not say."""

from irupgrade.schema.quirks import Quirks


class RocdlQuirks(Quirks):
    undeclared_attributes = ("range",)
    hints = ("alias_scopes", "noalias_scopes", "tbaa")
