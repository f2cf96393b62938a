import pytest

from support.extension import running_extension
from support.ifood import serving_ifood


@pytest.fixture(scope="module")
def shared_extension(request, tmp_path_factory):
    """One browser a file. A file may set `LANGUAGE`, and `PACKED` to load the zip with no host."""
    folder, language = tmp_path_factory.mktemp("extension"), getattr(request.module, "LANGUAGE", "en")
    packed = request.getfixturevalue("packed") if getattr(request.module, "PACKED", False) else None
    with (
        serving_ifood() as site,
        running_extension(
            folder, *site.flags, mappings=site.mappings, language=language, packed=packed
        ) as extension,
    ):
        yield extension


@pytest.fixture
def extension(shared_extension):
    shared_extension.start_afresh()
    return shared_extension


@pytest.fixture
def page(extension):
    return extension.context.new_page()
