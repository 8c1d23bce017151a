assert "TeamCreate" in schemas
