"""Icon sets, in a table's column that has nothing else."""

from .case import Case
from .rich import MOUNT, PAGE, PIERS, PROSE, REACT


def column(name, packages, imports, icon, written="(lock icon)"):
    """Every third pier is closed, which only a padlock shows."""
    rows = "".join(f"<tr><td>Pier {n}</td><td>{'' if n % 3 else icon}</td></tr>" for n in PIERS)
    table = f"<table><thead><tr><th>Pier</th><th>Access</th></tr></thead><tbody>{rows}</tbody></table>"
    script = f"{MOUNT} {imports}; createRoot(app).render(<><p>{PROSE.format(1)}</p>{table}</>)"
    expect = [f"| Pier {n} | |" if n % 3 else f"| Pier {n} | {written} |" for n in PIERS]
    return Case(f"{name}-cells", [*packages, *REACT], PAGE, script, expect, is_named=False)


def component(name, package, export, written="(lock icon)", path="", others=()):
    imports = f"import {{{export} as Icon}} from '{package.rpartition('@')[0]}{path}'"
    return column(name, [package, *others], imports, "<Icon width={16}/>", written)


def font(name, package, sheet, classes, text=""):
    imports = f"import '{package.rpartition('@')[0]}/{sheet}'"
    return column(name, [package], imports, f"<i className='{classes}' aria-hidden='true'>{text}</i>")


MUI = ["@mui/material@6.4.3", "@emotion/react@11.14.0", "@emotion/styled@11.14.0"]
CASES = [
    component("lucide", "lucide-react@0.475.0", "Lock"),
    component("tabler", "@tabler/icons-react@3.30.0", "IconLock"),
    component("octicons", "@primer/octicons-react@19.14.0", "LockIcon"),
    component("ant", "@ant-design/icons@5.6.1", "LockOutlined", "lock"),
    component("mui", "@mui/icons-material@6.4.3", "default", "(Lock icon)", "/esm/Lock", MUI),
    component("heroicons", "@heroicons/react@2.2.0", "LockClosedIcon", path="/24/outline"),
    component("phosphor", "@phosphor-icons/react@2.1.7", "Lock"),
    font("font-awesome", "@fortawesome/fontawesome-free@6.7.2", "css/all.css", "fa-solid fa-fw fa-lock"),
    font("bootstrap", "bootstrap-icons@1.11.3", "font/bootstrap-icons.css", "bi bi-lock"),
    font("material", "material-icons@1.13.14", "iconfont/filled.css", "material-icons", "lock"),
    font("prime", "primeicons@7.0.0", "primeicons.css", "pi pi-lock"),
    font("codicons", "@vscode/codicons@0.0.36", "dist/codicon.css", "codicon codicon-lock"),
    font("line-awesome", "line-awesome@1.3.0", "dist/line-awesome/css/line-awesome.css", "las la-lock"),
    font("fomantic", "fomantic-ui-css@2.9.3", "components/icon.css", "lock icon"),
]
