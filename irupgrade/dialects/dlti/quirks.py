"""What the core has to know of the dlti dialect, and its schema does not say."""

from typing import ClassVar

from irupgrade.revisions import OLDEST
from irupgrade.schema.quirks import Quirks


class DltiQuirks(Quirks):
    first_in_cpp: ClassVar = {"#dl_entry": OLDEST, "#dl_spec": OLDEST}
