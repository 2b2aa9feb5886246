"""`make site`: writes dist/site/. It runs on the tools' own Python, and imports nothing of calcula."""

import shutil

from .archives import pack
from .engine import add_engine
from .kernels import compile_kernels
from .licences import licences
from .page import add_page, add_service_worker
from .places import ROOT, SITE


def main() -> None:
    print("Compiling the kernels to WebAssembly; the first time, this takes a few minutes.", flush=True)
    archives = pack(compile_kernels())
    site = {"licences.txt": licences().encode()}
    add_page(site, add_engine(site, archives))
    add_service_worker(site)
    shutil.rmtree(SITE, ignore_errors=True)
    for name, content in site.items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_bytes(content)
    folder = SITE.relative_to(ROOT)
    print(f"The site is in {folder}/. To try it: python3 -m http.server --bind 127.0.0.1 -d {folder}")


if __name__ == "__main__":
    main()
