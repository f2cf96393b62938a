"""The owner's routes for the relay as a whole: the pause, her logins, the agent's key and her rules."""

import logging

from anyio.to_thread import run_sync
from fastapi import APIRouter, Depends, Request, Response

from upay3food_domain.purchases.owner_controls import OwnerControls
from upay3food_domain.purchases.owner_decisions import OwnerDecisions
from upay3food_domain.purchases.owner_queries import OwnerQueries
from upay3food_domain.result import plain
from upay3food_domain.vault.keys import Role
from upay3food_messages import say
from upay3food_relay.access import AccessControl
from upay3food_relay.json_bodies import json_answer
from upay3food_relay.owner_bodies import LanguageBody, LoginBody, RulesBody
from upay3food_relay.owner_wire import LOGINS_PATH, PAUSE_PATH, RESUME_PATH, RULES_PATH

log = logging.getLogger("upay3food.relay")


def control_routes(
    access: AccessControl, controls: OwnerControls, decisions: OwnerDecisions, queries: OwnerQueries
) -> APIRouter:
    routes = APIRouter(dependencies=[Depends(access.admit_owner)])

    @routes.post(PAUSE_PATH)
    def pause() -> Response:
        is_paused = controls.set_paused(True)
        log.info(say("relay.paused_by_owner"))
        return json_answer({"paused": is_paused})

    @routes.post(RESUME_PATH)
    def resume() -> Response:
        is_paused = controls.set_paused(False)
        log.info(say("log.resumed"))
        return json_answer({"paused": is_paused})

    @routes.post(LOGINS_PATH)
    async def log_in(request: Request) -> Response:
        # By the key alone, so that a login cannot renew itself.
        await access.admit(request, Role.OWNER)
        body = await LoginBody.of(request)
        device = body.device, body.language, body.utc_offset_minutes, body.time_zone
        return json_answer({"login": await run_sync(controls.log_in, *device)})

    @routes.get(LOGINS_PATH)
    def logins() -> Response:
        shown = [
            {"id": login.id, "device": login.device, "began_at": login.began_at.isoformat()}
            for login in controls.logins()
        ]
        return json_answer({"logins": shown})

    @routes.delete(LOGINS_PATH)
    def end_logins() -> Response:
        return ended(None)

    @routes.delete(LOGINS_PATH + "/{login_id}")
    def end_login(login_id: str) -> Response:
        return ended(login_id)

    def ended(login_id: str | None) -> Response:
        count = controls.end_logins(login_id)
        log.info(say("log.logins_ended", ended=count))
        return json_answer({"ended": count})

    @routes.post("/v1/agent-key")
    def replace_agent_key() -> Response:
        key = controls.replace_agent_key()
        log.info(say("log.agent_key_replaced"))
        return json_answer({"api_key": key})

    @routes.put("/v1/language")
    async def set_language(request: Request) -> Response:
        language = (await LanguageBody.of(request)).language
        await run_sync(controls.set_language, language)
        return json_answer({"language": language})

    @routes.get("/v1/shops")
    def shops() -> Response:
        return json_answer({"shops": queries.shops()})

    @routes.get(RULES_PATH)
    def rules() -> Response:
        return json_answer(plain(queries.rules()))

    @routes.put(RULES_PATH)
    async def set_rules(request: Request) -> Response:
        await run_sync(decisions.set_rules, new := (await RulesBody.of(request)).rules())
        log.info(say("log.rules_changed"))
        return json_answer(plain(new))

    return routes
