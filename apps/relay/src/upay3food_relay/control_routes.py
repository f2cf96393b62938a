"""The owner's routes for the relay as a whole: the pause, her logins, the agent's key and her rules."""

import logging

from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response

from upay3food_domain.plain import Fields
from upay3food_domain.purchases.controlling import Controlling
from upay3food_domain.purchases.deciding import Deciding
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.purchases.viewing import Viewing
from upay3food_domain.vault.keys import Role
from upay3food_relay.access import AccessControl
from upay3food_relay.owner_wire import LOGINS_PATH, PAUSE_PATH, RESUME_PATH, RULES_PATH
from upay3food_relay.plain_bodies import json_answer, json_body

log = logging.getLogger("upay3food.relay")


def control_routes(
    access: AccessControl, controlling: Controlling, deciding: Deciding, viewing: Viewing
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_owner)])

    @routes.post(PAUSE_PATH)
    def pause() -> Response:
        is_paused = controlling.set_paused(True)
        log.info("the owner paused all buying")
        return json_answer({"paused": is_paused})

    @routes.post(RESUME_PATH)
    def resume() -> Response:
        is_paused = controlling.set_paused(False)
        log.info("the owner ended her pause")
        return json_answer({"paused": is_paused})

    @routes.post(LOGINS_PATH)
    async def log_in(request: Request) -> Response:
        # By the key alone, so that a login cannot renew itself.
        await access.admit(request, Role.OWNER)
        fields = Fields({"device": "", "language": None, "utc_offset_minutes": 0} | await json_body(request))
        device = fields.text("device"), fields.text_or_none("language"), fields.integer("utc_offset_minutes")
        return json_answer({"login": await run_sync(controlling.log_in, *device)})

    @routes.get(LOGINS_PATH)
    def logins() -> Response:
        shown = [
            {"id": login.id, "device": login.device, "began_at": login.began_at.isoformat()}
            for login in controlling.logins()
        ]
        return json_answer({"logins": shown})

    @routes.delete(LOGINS_PATH)
    def end_logins() -> Response:
        return ended(None)

    @routes.delete(LOGINS_PATH + "/{login_id}")
    def end_login(login_id: str) -> Response:
        return ended(login_id)

    def ended(login_id: str | None) -> Response:
        log.info("logins ended: %d", count := controlling.end_logins(login_id))
        return json_answer({"ended": count})

    @routes.post("/v1/agent-key")
    def replace_agent_key() -> Response:
        key = controlling.replace_agent_key()
        log.info("the owner replaced the agent's key")
        return json_answer({"api_key": key})

    @routes.put("/v1/language")
    async def set_language(request: Request) -> Response:
        await run_sync(
            controlling.set_language, language := Fields(await json_body(request)).text("language")
        )
        return json_answer({"language": language})

    @routes.get("/v1/shops")
    def shops() -> Response:
        return json_answer({"shops": viewing.shops()})

    @routes.get(RULES_PATH)
    def rules() -> Response:
        return json_answer(viewing.rules().to_dict())

    @routes.put(RULES_PATH)
    async def set_rules(request: Request) -> Response:
        await run_sync(deciding.set_rules, new := Rules.from_dict(await json_body(request)))
        log.info("the rules were changed")
        return json_answer(new.to_dict())

    return routes
