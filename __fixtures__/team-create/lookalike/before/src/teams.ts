export const create = () => TeamCreate({ team_name: "red" });
