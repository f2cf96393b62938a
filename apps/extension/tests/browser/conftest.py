import pytest

from support.extension import running_extension
from support.ifood import serving_ifood


@pytest.fixture(scope="module")
def shared_extension(request, tmp_path_factory):
    """One browser a file. A file that sets `LANGUAGE` sees the extension in that language."""
    folder, language = tmp_path_factory.mktemp("extension"), getattr(request.module, "LANGUAGE", "en")
    with (
        serving_ifood() as site,
        running_extension(folder, *site.flags, mappings=site.mappings, language=language) as extension,
    ):
        yield extension


@pytest.fixture
def extension(shared_extension):
    shared_extension.start_afresh()
    return shared_extension


@pytest.fixture
def page(extension):
    return extension.context.new_page()
